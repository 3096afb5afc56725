/* GCC vectorizes the guarded loop, with a store to a fixed address in it. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -fdump-tree-vect-optimized" } */
/* { dg-needs-plugin } */
#include "slice.h"

void add(slice *to, slice *from, float *restrict last, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        *at(to, i) += *at(from, i);
        *last = 1;
    }
}

/* { dg-final { scan-tree-dump {loop vectorized} vect } } */
