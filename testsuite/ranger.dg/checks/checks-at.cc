/* The range check of at(), which throws. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-partial-inlining -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#include <vector>

std::vector<int> v(41);

#define LAST 40
#define PROBE return v.size() > 40 ? v.at(k) : 0
#include "pair.h"

/* { dg-final { scan-tree-dump-times {__throw_out_of_range_fmt \(} 1 optimized } } */
