/* A search often ends at once.  A small guard waits for its second iteration, and one that would
   crowd the registers is left out. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fdump-tree-ranger-loops-details" } */
/* { dg-additional-options "-fdump-tree-optimized" } */
#include <stddef.h>
#include <vector>

struct texts {
    std::vector<int> a, b, c;
    size_t m, n;
    bool is_swapped;
    long skip(long x) const;
    long match(long x, long y) const;
};

long texts::skip(long x) const
{
    while ((size_t)x < m && a[x] == b[x + 1] + c[x + 2] + c[2 * x])
        x++;
    return x;
}

long texts::match(long x, long y) const
{
    while ((size_t)x < m && (size_t)y < n && (is_swapped ? b[y] < c[x] : a[x] < b[y]))
        x++, y++;
    return y;
}

/* { dg-final { scan-tree-dump-times {Guard comes after the first round} 1 ranger-loops { target lp64 } } } */
/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned} 1 ranger-loops { target lp64 } } } */
/* The guard is not taken for dead code. */
/* { dg-final { scan-tree-dump-not {\[count: 0\]:\s+if } optimized } } */
