/* The last index of an array, and the next, whatever .UBSAN_BOUNDS means by its bound. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
int a[41];

#define LAST 40
#define PROBE return a[k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
