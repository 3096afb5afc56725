/* The assertions of a function's accessors do not count, although GCC splits their failures off and
   inlines them again. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fdump-tree-optimized" } */
/* { dg-needs-plugin { target gcc==12 } } */
#include <vector>

struct table {
    std::vector<long> cells;

    long mix(long i)
    {
        const long a = cells[i], b = cells[a], c = cells[b];
        long sum = a;
#define ROUND(k) sum = (sum ^ b) * (k) + (sum >> 7) + c;
        ROUND(3) ROUND(5) ROUND(7) ROUND(9) ROUND(11) ROUND(13) ROUND(15) ROUND(17) ROUND(19)
        ROUND(21) ROUND(23) ROUND(25)
        return sum;
    }
};

long forwards(table &t, long count)
{
    long total = 0;
    for (long i = 0; i < count; i++)
        total ^= t.mix(i);
    return total;
}

long backwards(table &t, long count)
{
    long total = 0;
    while (count--)
        total |= t.mix(count);
    return total;
}

/* { dg-final { scan-tree-dump-not {= (table::)?mix[.a-z0-9]* \(} optimized } } */
