/* An array of at least one element, and one that may have none. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=vla-bound -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
__attribute__((noipa)) long use(char *bytes)
{
    return !bytes;
}

#define LAST 40
#define PROBE char bytes[41 - k]; return use(bytes)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
