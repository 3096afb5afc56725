/* No promise is left behind as a check of UBSan's, which would have no line to report. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fsanitize=unreachable -fdump-tree-optimized-lineno" } */
#include <vector>

int append(std::vector<int> &numbers, int next)
{
    numbers.push_back(next);
    return numbers.back();
}

/* { dg-final { scan-tree-dump "assert|abort" optimized } } */
/* { dg-final { scan-tree-dump-not {<built-in>[^\n]*unreachable} optimized } } */
