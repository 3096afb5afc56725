/* Each thread counts as an edit. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fplugin-arg-ranger-disable=rvrp -fplugin-arg-ranger-limit=1" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-tree-dump-times "Threaded path" 1 ranger-thread } } */
