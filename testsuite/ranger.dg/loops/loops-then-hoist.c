/* A load that lies behind a check leaves the guarded loop. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -fdump-tree-lim2-details" } */
/* { dg-needs-plugin } */
#include "slice.h"

void scale(slice *a, const short *factor, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        int *item = at(a, i);
        *item *= *factor;
    }
}

/* { dg-final { scan-tree-dump {Moving statement\s*\S+ = \*factor} lim2 } } */
