/* A check in a library's header is reported at the line that called it. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fplugin-arg-ranger-report" } */
/* { dg-prune-output ": ranger: " } */
#include <vector>

int get(const std::vector<int> &v, unsigned long i)
{
    return v[i];
}

/* { dg-final { scan-messages {report-library-line.cc:8:\d+: ranger: assertion check left} } } */
