/* A check that may recover. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
int a[41];

void __ubsan_handle_out_of_bounds(void *place, void *index)
{
    __builtin_abort();
}

#define LAST 40
#define PROBE return a[k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin___ubsan_handle_out_of_bounds \(} 1 optimized } } */
