/* A real that fits the integer type, and one just too large. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=float-cast-overflow -fsanitize-undefined-trap-on-error -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 170
#define PROBE return (unsigned char)(k * 1.5)
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__builtin_trap \(} 1 optimized } } */
