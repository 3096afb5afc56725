/* An overflow built-in whose result fits a narrower type. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
unsigned char sum;

#define LAST 55
#define PROBE return __builtin_add_overflow(k, 200, &sum) ? __builtin_abort(), 0 : sum
#include "pair.h"

/* { dg-final { scan-tree-dump-times {abort \(} 1 optimized } } */
