/* The early instance threads only where nothing is copied. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
#include "flag.h"

void free_of_charge(int x)
{
    int is_set = 0;
    if (x > 5) {
        one();
        is_set = 1;
    }
    if (is_set)
        three();
}

/* { dg-final { scan-tree-dump-times "Threaded path" 2 ranger-thread1 } } */
/* { dg-final { scan-tree-dump-times {if \(} 2 optimized } } */
