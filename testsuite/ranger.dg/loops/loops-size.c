/* -Os gets no copy. */
/* { dg-options "-Os -fsanitize=bounds -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops-details" } */
#include "clear.h"

/* { dg-final { scan-tree-dump {not versioned: it is cold, or optimised for size} ranger-loops } } */
