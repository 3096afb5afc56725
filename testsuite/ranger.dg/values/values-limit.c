/* A lane counts against the limit on edits. */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-limit=0 -fdump-tree-ranger-values-details" } */
#include "filter.h"

/* { dg-final { scan-tree-dump {A lane at BB \d+ would remove [1-9]} ranger-values { target x86_64-*-* lp64 } } } */
/* { dg-final { scan-tree-dump-not {loop given a fast lane} ranger-values } } */
