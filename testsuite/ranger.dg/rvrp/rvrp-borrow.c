/* The order of two unsigned values decides whether their difference overflows. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
void dead(void), live(void);

void f(unsigned have, unsigned need)
{
    unsigned rest;
    if (have < need && !__builtin_sub_overflow(have, need, &rest))
        dead();
    if (have <= need && !__builtin_sub_overflow(have, need, &rest))
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump {live \(} optimized } } */
