/* GCC's limit on duplication holds. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details --param=max-jump-thread-duplication-stmts=0" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: too much code} ranger-thread2 } } */
