/* Index 0, and index -1. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
int a[41];

#define LAST 40
#define PROBE return a[40 - k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
