/* A promise about a value that we round, or do not track, still reaches GCC. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void dead(void);

#if __GNUC__ >= 13
#define ASSUME(condition) __attribute__((assume(condition)))
#else
#define ASSUME(condition) (condition) ? (void)0 : __builtin_unreachable()
#endif

void wide(long double x)
{
    ASSUME(x > 0.1L);
    if (x <= 0.1L)
        dead();
}

__attribute__((optimize("fast-math"))) void fast(double x)
{
    ASSUME(x >= 0 && x <= 1);
    if (x > 1)
        dead();
}

void chosen(int x, _Bool is_first)
{
    ASSUME(is_first ? x == 1 : x == 2);
    if (x > 2)
        dead();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
