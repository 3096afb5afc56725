/* As with GCC's VRP, -O1 is not enough. */
/* { dg-options "-O1 -fdump-tree-rvrp" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp } } */
