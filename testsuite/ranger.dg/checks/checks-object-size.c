/* The last element through a pointer, and the next. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=object-size -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
int a[41];

#define LAST 40
#define PROBE int *p = a; return p[k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
