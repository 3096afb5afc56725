/* GCC peels every round off a guarded loop that is short, beside a data-dependent exit. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -fno-tree-vectorize -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-cunroll-details" } */
/* { dg-needs-plugin } */
#include "slice.h"

int copy(slice *to, const int *from, int start, int stride, unsigned n)
{
    for (int i = 0; i < (int)(n & 15); i++) {
        *at(to, start + i * stride) = from[i];
        if (!from[i])
            return 0;
    }
    return 1;
}

/* { dg-final { scan-tree-dump {completely unrolled} cunroll } } */
