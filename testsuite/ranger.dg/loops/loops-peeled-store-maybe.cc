/* The guard compares a member that only some iterations load with its value before the peeled
   iteration.  Here that iteration redirects the pointer through which it stores. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-strict-aliasing -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

struct walker {
    size_t step;
    void *target;
    unsigned stride(const slice *a, const signed char *marks, int n, void *next);
};

typedef size_t pair __attribute__((vector_size(2 * sizeof(size_t)), aligned(sizeof(size_t))));

KERNEL unsigned walker::stride(const slice *a, const signed char *marks, int n, void *next)
{
    size_t place = 0;
    unsigned sum = 0;
    for (int i = 0; i < n; i++) {
        if (marks[i] < 0)
            panic(99);
        sum += *at(a, place);
        place += step;
        if (marks[i])
            *(pair *)target = pair{1, (size_t)next};
    }
    return sum;
}

int main()
{
    static int cells[8];
    static const signed char first[8] = {1};
    static slice a = {cells, 8};
    static pair apart;
    static walker w = {1, &apart};
    PASSES(w.stride(&a, first, 8, &apart));
    w = walker{4, &w};
    FAILS_AT(8, w.stride(&a, first, 8, &apart));
    return 0;
}

/* { dg-final { scan-tree-dump {Guard comes after the first round} ranger-loops { target lp64 } } } */
