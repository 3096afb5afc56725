/* -fno-tree-vrp turns RVRP off. */
/* { dg-options "-O2 -fno-tree-vrp -fno-thread-jumps -fdump-tree-rvrp" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp } } */
/* { dg-final { scan-assembler "link_error" } } */
