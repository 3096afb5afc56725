/* With builtin=keep, GCC's range passes run beside RVRP. */
/* { dg-options "-O2 -fplugin-arg-ranger-builtin=keep -fdump-tree-evrp -fdump-tree-vrp1" } */
#include "redundant.h"

/* { dg-needs-plugin } */
/* { dg-final { scan-tree-dump "Function redundant" evrp } } */
/* { dg-final { scan-tree-dump "Function redundant" vrp1 } } */
/* { dg-final { scan-assembler-not "link_error" } } */
