/* Debug statements change no decision. */
/* { dg-options "-O2 -fcompare-debug" } */
/* { dg-without-gcc-threads } */
#include "flag.h"
