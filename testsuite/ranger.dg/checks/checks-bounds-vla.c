/* The last index of a variable-length array, and the next. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
volatile unsigned char extra = 3;

__attribute__((noipa)) void fill(char *bytes, int count)
{
    __builtin_memset(bytes, 1, count);
}

#define LAST 40
#define PROBE int more = extra; char bytes[more + 41]; fill(bytes, more + 41); return bytes[more + k]
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
