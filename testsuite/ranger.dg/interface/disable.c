/* A disabled pass does not run, and GCC's own still does. */
/* { dg-options "-O2 -fplugin-arg-ranger-disable=rvrp,thread -fdump-tree-rvrp -fdump-tree-evrp" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp } } */
/* { dg-final { scan-tree-dump "Function redundant" evrp } } */
/* { dg-final { scan-assembler "link_error" } } */
