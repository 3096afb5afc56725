/* -fno-thread-jumps turns the threader off. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fno-thread-jumps" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-no-tree-dump ranger-thread } } */
