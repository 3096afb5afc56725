/* A shift that stops short of the sign bit, and one that reaches it. */
/* { dg-do run } */
/* { dg-options "-O2 -std=c11 -fsanitize=shift -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 30
#define PROBE return 1 << k
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
