/* libstdc++'s assertion on an index. */
/* { dg-do run } */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fno-partial-inlining -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
#include <vector>

std::vector<int> v(41);

#define LAST 40
#define PROBE return v.size() > 40 ? v[k] : 0
#include "pair.h"

/* { dg-final { scan-tree-dump-times {(?:__glibcxx_assert_fail|__builtin_abort) \(} 1 optimized } } */
