/* The largest square that fits, and the next. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 46340
#define PROBE return k * k
#include "pair.h"

/* { dg-final { scan-tree-dump-times {UBSAN_CHECK} 1 optimized } } */
