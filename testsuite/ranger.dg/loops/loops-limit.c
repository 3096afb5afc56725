/* A loop counts against the limit on edits. */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-limit=0 -fdump-tree-ranger-loops-details" } */
#include "clear.h"

/* { dg-final { scan-tree-dump {not versioned: the limit on edits is reached} ranger-loops } } */
