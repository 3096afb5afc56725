/* The pass can be left out. */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-disable=values -fdump-tree-ranger-values-details" } */
#include "filter.h"

/* { dg-final { scan-no-tree-dump ranger-values } } */
