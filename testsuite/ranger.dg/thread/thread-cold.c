/* A cold function is kept small. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
__attribute__((cold)) void flag(int);
#include "flag.h"

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
