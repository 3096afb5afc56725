/* Vectors, rows of vectors, strings and at(). */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fdump-tree-ranger-loops-details" } */
#include <string>
#include <vector>

void widen(std::vector<unsigned char> &to, const std::string &from, unsigned n)
{
    for (unsigned i = 0; i < n; i++)
        to.at(2 * (size_t)i) = from[i];
}

void add_row(std::vector<std::vector<double>> &rows, size_t to, size_t from, size_t n)
{
    for (size_t i = 0; i < n; i++)
        rows[to][i] += rows[from][i];
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: (\d+) of \1 checks} 2 ranger-loops } } */
