/* Folds before inlining lose no check: not in a caller, and not by making a function pure. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fdump-tree-rvrp1-details" } */
/* { dg-additional-options "-fdump-tree-optimized" } */
#define CASE __attribute__((noipa))

int reports, rare;

void __ubsan_handle_add_overflow(void *place, void *a, void *b)
{
    reports++;
}

static inline int ignores(int x)
{
    if ((unsigned)x % 7 > 6u + (rare & 1))
        rare = x;
    return 1;
}

CASE int in_argument(int a, int b)
{
    return ignores(a + b);
}

static __attribute__((noinline)) int becomes_pure(int a, int b, unsigned char k)
{
    if (k / 3 > 100 + (b & 1))
        rare = 1;
    return a + b;
}

CASE void in_unused_call(int a, int b, int k)
{
    becomes_pure(a, b, k);
}

static __attribute__((noinline)) int pure_sum(int a, int b)
{
    return a + b;
}

CASE int merges_calls(int a, int b)
{
    return pure_sum(a, b) ^ (pure_sum(a, b) >> 1);
}

#define REPORTS(call) (reports = 0, call, reports == 1 ? (void)0 : __builtin_abort())

int main(void)
{
    REPORTS(in_argument(__INT_MAX__, 1));
    REPORTS(in_unused_call(__INT_MAX__, 1, 0));
    REPORTS(merges_calls(__INT_MAX__, 1));
    return 0;
}
/* { dg-final { scan-tree-dump "branches folded 1" rvrp1 } } */
/* { dg-final { scan-tree-dump-times {= pure_sum} 1 optimized } } */
