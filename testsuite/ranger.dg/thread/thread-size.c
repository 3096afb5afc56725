/* -Os copies nothing. */
/* { dg-options "-Os -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: too much code} ranger-thread2 } } */
