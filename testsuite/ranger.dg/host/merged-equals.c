/* Functions with equal bodies and equal facts are still merged, and no mark is left on them. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
static __attribute__((noinline)) int first(unsigned char x, int *p)
{
    return x * 3 + *p;
}

static __attribute__((noinline)) int second(unsigned char x, int *p)
{
    return x * 3 + *p;
}

int both(unsigned char x, int *p)
{
    return first(x, p) ^ second(x + 1, p);
}

/* { dg-final { scan-assembler-times "(?n)^(first|second).*:$" 1 } } */
/* { dg-final { scan-tree-dump-not "ranger facts" optimized } } */
