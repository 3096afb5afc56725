/* An `assume` attribute may speak of pointers, bits, floats and several names. */
/* { dg-do compile { target gcc>=13 } } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void dead(void), live(void);

void pointer(int *p)
{
    __attribute__((assume(p != 0 && *p > 0)));
    if (!p)
        dead();
}

void both(int a, int b)
{
    __attribute__((assume(a > 0 && b < 0)));
    if (a <= 0 || b >= 0)
        dead();
}

void gaps(int a)
{
    __attribute__((assume(a < 10 || a > 40)));
    if (a == 20)
        dead();
    if (a == 50)
        live();
}

void real(double x)
{
    __attribute__((assume(x > 1 && x < 2)));
    if (x != x || x > 2)
        dead();
}

void real_or_nan(double x)
{
    __attribute__((assume(!(x < 1) && !(x > 2))));
    if (x > 3)
        dead();
    if (x != x)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 optimized } } */
