/* A divisor that stays above zero, and one that reaches it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#define LAST 40
#define PROBE return 1000 / (41 - k)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
