/* GCC vectorizes the guarded loop, with a conditional load from a fixed array in it. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -mavx2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fdump-tree-vect-optimized" } */
/* { dg-needs-plugin } */
#include "slice.h"

int table[256], picked[256];

void pick(const int *restrict wanted, int n)
{
    for (int i = 0; i < n; i++)
        picked[i] = wanted[i] ? table[i] : 0;
}

/* { dg-final { scan-tree-dump {loop vectorized} vect } } */
