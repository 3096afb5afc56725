/* The widest shift, and one too wide. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=shift -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 31
#define PROBE return one >> k
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
