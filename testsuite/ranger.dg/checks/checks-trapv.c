/* -ftrapv makes no call for arithmetic that fits. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv -fno-ipa-icf" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#define LAST 40
#define PROBE return k + (__INT_MAX__ - 40)
#include "pair.h"

/* { dg-final { scan-assembler-times {\m(?:call|jmp|bl)\s+__addvsi3} 1 } } */
