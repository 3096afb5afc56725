/* limit=0 allows no edit. */
/* { dg-options "-O2 -fplugin-arg-ranger-limit=0 -fdump-tree-rvrp-details" } */
#include "redundant.h"

/* { dg-final { scan-tree-dump-not {RVRP: (Considering|Global range)} rvrp } } */
/* { dg-final { scan-assembler "link_error" } } */
