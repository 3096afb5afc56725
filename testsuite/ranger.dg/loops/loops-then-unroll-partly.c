/* GCC unrolls the guarded loop, which has a count now. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -funroll-loops -fno-tree-vectorize -fdump-rtl-loop2_unroll -fopt-info-loop-optimized" } */
/* { dg-needs-plugin } */
#include "slice.h"

/* { dg-prune-output ": optimized: " } */
void add(slice *to, slice *from, size_t n)
{
    for (size_t i = 0; i < n; i++)
        *at(to, i * 3) += *at(from, i * 5);
}

/* { dg-final { scan-messages {loop unrolled 7 times} } } */
