/* -fopt-info names the line of a folded branch. */
/* { dg-options "-O2 -fopt-info-optimized" } */
#include "redundant.h"

/* { dg-prune-output ": optimized: " } */
/* { dg-final { scan-messages-times {redundant.h:8:\d+: optimized: branch folded} 1 } } */
