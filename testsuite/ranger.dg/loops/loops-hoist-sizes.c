/* A check that stays compares with a size that was loaded before the loop. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

typedef struct span {
    int *begin, *end;
} span;

/* The size of A may be loaded only once the check of INDEX has passed. */
KERNEL unsigned gather(const slice *index, const span *a, const size_t *picks, size_t n)
{
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++) {
        size_t place = *at(index, picks[i]);
        if (place >= (size_t)(a->end - a->begin))
            panic(place);
        sum += a->begin[place];
    }
    return sum;
}

/* The check of WEIGHT covers that of NEXT, if NEXT is at least as long. */
KERNEL unsigned walk(const slice *weight, const slice *next, size_t from, size_t to)
{
    unsigned sum = 0;
    for (size_t i = from; i != to; i = *at(next, i))
        sum += *at(weight, i);
    return sum;
}

int main(void)
{
    static int links[6] = {1, 2, 3, 4, 5, 0};
    static const size_t picks[] = {0, 4, 6};
    static slice six = {links, 6}, five = {links, 5}, three = {links, 3};
    static span all = {links, links + 6}, most = {links, links + 5};
    PASSES(EXPECT(gather(&six, &all, picks, 2) == 2));
    FAILS_AT(5, gather(&six, &most, picks, 2));
    FAILS_AT(6, gather(&six, &all, picks, 3));
    FAILS_AT(6, gather(&six, 0, picks + 2, 1));
    PASSES(EXPECT(walk(&six, &six, 0, 5) == 15));
    PASSES(EXPECT(walk(&five, &six, 0, 5) == 15));
    PASSES(EXPECT(walk(&six, &three, 0, 3) == 6));
    FAILS_AT(3, walk(&six, &three, 0, 5));
    FAILS_AT(5, walk(&five, &six, 1, 0));
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop keeps its checks: 2 loads moved} 1 ranger-loops { target lp64 } } } */
/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: 1 of 2 checks} 1 ranger-loops { target lp64 } } } */
