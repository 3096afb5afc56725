/* dump= can select one instance, and without details prints no ranges. */
/* { dg-options "-O2 -fplugin-arg-ranger-dump=rvrp2" } */
#include "redundant.h"

/* { dg-final { scan-no-tree-dump rvrp1 } } */
/* { dg-final { scan-tree-dump "Function redundant" rvrp2 } } */
/* { dg-final { scan-tree-dump-not "=========" rvrp2 } } */
