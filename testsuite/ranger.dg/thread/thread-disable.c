/* disable=thread turns the threader off. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fplugin-arg-ranger-disable=thread" } */
/* { dg-without-gcc-threads } */
#include "flag.h"

/* { dg-final { scan-no-tree-dump ranger-thread } } */
