/* The name without a number selects every instance. */
/* { dg-options "-O2 -fdump-tree-rvrp-details" } */
#include "redundant.h"

/* { dg-final { scan-tree-dump "========= BB2" rvrp1 } } */
/* { dg-final { scan-tree-dump "========= BB2" rvrp2 } } */
/* { dg-final { scan-tree-dump "========= BB2" rvrp3 } } */
