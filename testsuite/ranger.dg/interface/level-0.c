/* Nothing runs at -O0. */
/* { dg-options "-O0 -ftree-vrp -fdump-tree-rvrp" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp } } */
/* { dg-final { scan-assembler "link_error" } } */
