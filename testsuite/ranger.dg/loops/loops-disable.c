/* The pass can be left out. */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-disable=loops -fdump-tree-ranger-loops-details" } */
#include "clear.h"

/* { dg-final { scan-no-tree-dump ranger-loops } } */
