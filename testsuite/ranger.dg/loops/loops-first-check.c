/* A size that is loaded behind a check is hoisted if the first iteration passes that check.  If it
   does not, the size is never loaded. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-ch -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

typedef struct table {
    const int *first, *last;
} table;

KERNEL int gather(const unsigned *order, size_t count, const table *values, size_t at, int stop)
{
    int mix = 0;
    do {
        if (at >= count)
            panic(at);
        const size_t index = order[at++];
        if (index >= (size_t)(values->last - values->first))
            panic(100 + index);
        mix ^= values->first[index];
    } while (mix != stop);
    return at - 1;
}

int main(void)
{
    static const int items[] = {1, 2, 4};
    static const unsigned order[] = {2, 0, 1, 3};
    static const table values = {items, items + 3};
    PASSES(EXPECT(gather(order, 4, &values, 0, 7) == 2));
    FAILS_AT(103, gather(order, 4, &values, 0, 8));
    FAILS_AT(3, gather(order, 3, &values, 1, 8));
    FAILS_AT(4, gather(order, 4, NULL, 4, 8));
    return 0;
}

/* { dg-final { scan-tree-dump {Guard computes \S+ = values_\d+\(D\)->last} ranger-loops } } */
/* { dg-final { scan-tree-dump-not "Guard comes after the first round" ranger-loops } } */
