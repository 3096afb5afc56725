/* A subtraction that reaches INT_MIN, and one that passes it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 40
#define PROBE return (39 - __INT_MAX__) - k
#include "pair.h"

/* { dg-final { scan-tree-dump-times {UBSAN_CHECK} 1 optimized } } */
