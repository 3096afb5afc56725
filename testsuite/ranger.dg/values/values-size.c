/* Code that is to be small gets no copies. */
/* { dg-options "-Os -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
#include "filter.h"

/* { dg-final { scan-tree-dump-not {loop given a fast lane|region guarded} ranger-values } } */
