/* The mathematical library's results follow from its arguments. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void nearest(double x)
{
    if (!(x >= 0 && x <= 9.4))
        return;
    long n = __builtin_lround(x);
    if (n < 0 || n > 9)
        dead();
    if (n > 8)
        live();
}

void wrapped(double x)
{
    if (!(x >= 0))
        return;
    double a = __builtin_fmod(x, 360);
    if (a > 360)
        dead();
    if (a > 359)
        live();
}

void squashed(double x)
{
    double t = __builtin_tanh(x);
    if (t > 1)
        dead();
    if (t >= 1)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 3 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
