/* Floating values have bounds, and may be known not to be NaNs. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void scaled(double x)
{
    if (!(x >= 0 && x <= 1))
        return;
    double y = x * 50;
    if (y > 50)
        dead();
    if (y >= 50)
        live();
}

void converted(unsigned char c)
{
    float f = c;
    use(f);
    if (f + 1 != f + 1)
        dead();
    if (f + 1 > 255)
        live();
}

void maybe_nan(double x)
{
    if (x < 0)
        return;
    if (!(x >= 0))
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 3 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
