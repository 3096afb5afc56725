/* An overflow flag follows from the operands, and bounds them when it is clear. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void cannot(int a, int b)
{
    int r;
    if (a < 0 || a > 999 || b < 0 || b > 999)
        return;
    if (__builtin_mul_overflow(a, b, &r))
        dead();
    if (r > 998001)
        dead();
    if (r == 998001)
        live();
}

void did_not(unsigned a)
{
    unsigned r;
    if (__builtin_add_overflow(a, 5u, &r))
        return;
    use(r);
    if (a > -6u || r < 5)
        dead();
    if (r == 5)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
