/* bounds-strict checks an array at the end of a structure. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds-strict -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
struct tail {
    int head, items[41];
} object, *pointer = &object;

#define LAST 40
#define PROBE return pointer->items[k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
