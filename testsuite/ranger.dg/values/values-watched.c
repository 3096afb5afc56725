/* ASan would report what a scan reads beyond the loop. */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fsanitize=address -fdump-tree-ranger-values-details" } */
#include "filter.h"

/* { dg-final { scan-tree-dump-not {loop given a fast lane} ranger-values } } */
