/* GCC vectorizes a lane. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-vect-optimized" } */
/* { dg-needs-plugin } */
#include "filter.h"

/* { dg-final { scan-tree-dump {loop vectorized} vect } } */
