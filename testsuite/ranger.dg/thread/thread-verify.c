/* Under verify, the copies assert the outcome and keep the test. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fplugin-arg-ranger-verify" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-tree-dump "Asserted path" ranger-thread2 } } */
/* { dg-final { scan-tree-dump "__builtin_trap" ranger-thread2 } } */
