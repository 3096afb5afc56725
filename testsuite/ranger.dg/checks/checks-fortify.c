/* A fortified call that fills its object, and one that writes a byte more. */
/* { dg-do run } */
/* { dg-options "-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#include <string.h>

char bytes[40];

#define LAST 40
#define PROBE return (long)memset(bytes, 1, k)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {memset_chk \(} 1 optimized } } */
