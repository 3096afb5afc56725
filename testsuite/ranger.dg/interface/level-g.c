/* Nothing runs at -Og. */
/* { dg-options "-Og -ftree-vrp -fdump-tree-rvrp" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp } } */
/* { dg-final { scan-assembler "link_error" } } */
