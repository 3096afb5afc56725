/* An addition that reaches INT_MAX, and one that passes it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#define LAST 40
#define PROBE return k + (__INT_MAX__ - 40)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {UBSAN_CHECK} 1 optimized } } */
