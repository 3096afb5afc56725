/* An index below `int n = v.size()` is below the size. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fno-partial-inlining -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
#include <vector>

int total(const std::vector<int> &v)
{
    int sum = 0, n = v.size();
    for (int i = 0; i < n; i++)
        sum ^= v[i];
    return sum;
}

int one_too_many(const std::vector<int> &v)
{
    int sum = 0, n = v.size();
    for (int i = 0; i < n; i++)
        sum ^= v[i + 1];
    return sum;
}

/* { dg-final { scan-tree-dump-times {(?:__glibcxx_assert_fail|__builtin_abort) \(} 1 optimized } } */
