/* Debug statements change no decision. */
/* { dg-options "-O2 -g -fcompare-debug" } */
#include "redundant.h"

/* { dg-final { scan-assembler-not "call\[ \t\]+link_error" } } */
