/* A function without hardening flags gets no asm, and still makes the call to one that traps. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-expect-trap } */
static const unsigned char small[] = {1, 2, 3, 2};
int out;

static __attribute__((optimize("trapv"), noinline)) int sum(int a, int b)
{
    return a + b;
}

static __attribute__((noinline)) int between(int a, int b)
{
    return sum(a, b) ^ 5;
}

__attribute__((noipa)) void masks(int a, int b)
{
    out = between(a, b) & (small[b & 3] >> 3);
}

int main(void)
{
    masks(__INT_MAX__, 5);
    return 0;
}

/* { dg-final { scan-tree-dump-times {__asm__} 1 optimized } } */
