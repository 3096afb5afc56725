/* A store in the iteration that runs before the guard may change what the guard loads.  Here it
   changes both the step and its own address, so no alias test in the guard can see it. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-strict-aliasing -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

typedef struct walker {
    size_t step;
    void *target;
} walker;

typedef struct pair {
    size_t first;
    void *second;
} pair;

/* The first iteration is peeled, as nothing else shows that A can be read. */
KERNEL unsigned stride(const walker *w, const slice *a, const char *is_bad, int n, void *next)
{
    size_t place = 0;
    unsigned sum = 0;
    for (int i = 0; i < n; i++) {
        if (is_bad[i])
            panic(99);
        sum += *at(a, place);
        place += w->step;
        *(pair *)w->target = (pair){1, next};
    }
    return sum;
}

int main(void)
{
    static int cells[8];
    static const char none[8], first[8] = {1};
    static slice a = {cells, 8};
    static pair apart;
    static walker w = {1, &apart};
    PASSES(stride(&w, &a, none, 8, &apart));
    FAILS_AT(99, stride(&w, 0, first, 8, &apart));
    w = (walker){4, &w};
    FAILS_AT(8, stride(&w, &a, none, 8, &apart));
    return 0;
}

/* { dg-final { scan-tree-dump {BB \d+: loop versioned: 1 of 2 checks} ranger-loops { target lp64 } } } */
