/* A counter that is only read after a counted exit gets its closed form there. */
/* { dg-do run } */
/* { dg-options "-O2 -fopt-info-optimized -fdump-tree-ranger-loops -fdump-tree-ivopts-details" } */
/* { dg-verify } */
/* { dg-prune-output ": optimized: " } */
#include "slice.h"

KERNEL unsigned price(const int *a, int n, unsigned step)
{
    unsigned total = 5;
    for (int i = 0; i < n; i++) {
        if (a[i] < 0)
            return 0;
        total += step;
    }
    return total;
}

int main(void)
{
    static const int a[] = {1, 2, 3, -1};
    EXPECT(price(a, -1, 7) == 5 && price(a, 1, 7) == 12 && price(a, 3, -1u) == 2);
    EXPECT(price(a, 4, 7) == 0);
    return 0;
}

/* { dg-final { scan-messages {exit value computed after the loop} } } */
/* GCC itself makes the counted exit compare its counter with the final value. */
/* { dg-final { scan-tree-dump {Replacing exit test} ivopts } } */
