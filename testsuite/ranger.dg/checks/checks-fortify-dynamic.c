/* A length within a size that is only known at run time. */
/* { dg-do run { target gcc>=12 } } */
/* { dg-options "-O2 -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
volatile unsigned char extra = 3;

static inline __attribute__((always_inline)) long fill(int k)
{
    __SIZE_TYPE__ more = extra;
    char *bytes = __builtin_malloc(more + 40);
    return (long)__builtin___memset_chk(bytes, 1, more + k, __builtin_dynamic_object_size(bytes, 0));
}

#define LAST 40
#define PROBE return fill(k)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {memset_chk \(} 1 optimized } } */
