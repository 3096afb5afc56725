/* GCC unswitches on a flag whose load the checks had held back. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -fno-tree-vectorize -fdump-tree-unswitch-details" } */
/* { dg-needs-plugin } */
#include "slice.h"

void apply(slice *a, const _Bool *negates, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        int *item = at(a, i);
        if (*negates)
            *item = -*item;
        else
            item[1] = 0;
    }
}

/* { dg-final { scan-tree-dump {[Uu]nswitching loop} unswitch } } */
