/* A flag that is set on one arm is not tested again. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
#include "flag.h"

/* { dg-final { scan-tree-dump-times "Threaded path" 2 ranger-thread } } */
/* { dg-final { scan-tree-dump-times {if \(} 1 optimized } } */
