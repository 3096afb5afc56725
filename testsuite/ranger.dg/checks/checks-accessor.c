/* A hand-written accessor whose size is a difference of pointers in memory. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
/* { dg-needs-plugin } */
struct slice {
    int *begin, *end;
};

int items[41];
struct slice all = {items, items + 41};

static inline __attribute__((always_inline)) int get(const struct slice *s, __SIZE_TYPE__ i)
{
    if (i >= (__SIZE_TYPE__)(s->end - s->begin))
        __builtin_abort();
    return s->begin[i];
}

#define LAST 40
#define PROBE return all.end - all.begin > 40 ? get(&all, k) : 0
#include "pair.h"

/* { dg-final { scan-tree-dump-times {abort \(} 1 optimized } } */
