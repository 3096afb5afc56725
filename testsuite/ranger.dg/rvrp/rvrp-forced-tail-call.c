/* A constant in place of the merged results would leave these calls something to do afterwards. */
/* { dg-do compile { target gcc>=15 } } */
/* { dg-options "-O2" } */
int calls;

static __attribute__((noinline)) int *nothing(int x)
{
    calls += x;
    return 0;
}

static __attribute__((noinline)) unsigned least(unsigned x, unsigned y)
{
    calls++;
    return x < y ? x : y;
}

int *find(int x)
{
    if (x > 3)
        [[gnu::musttail]] return nothing(x);
    return 0;
}

unsigned any(unsigned x, unsigned y)
{
    return least(x, y);
}

unsigned none(unsigned x, unsigned y)
{
    if (x > 3)
        [[gnu::musttail]] return least(x, 0);
    return 0;
}
