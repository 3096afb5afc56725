/* A loop that only reads learns beforehand which check it would fail, and has no copy. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details -fdump-tree-optimized" } */
/* { dg-verify } */
#include "slice.h"

static __attribute__((noipa, noreturn)) void panic_first(void)
{
    panic(1);
}

static __attribute__((noipa, noreturn)) void panic_second(void)
{
    panic(2);
}

KERNEL int dot(slice a, slice b, int from, int to)
{
    int sum = 0;
    for (int i = from; i < to; i++) {
        if ((size_t)i >= a.size)
            panic_first();
        if ((size_t)i >= b.size)
            panic_second();
        sum += a.items[i] * b.items[i];
    }
    return sum;
}

int main(void)
{
    static int cells[4] = {1, 2, 3, 4};
    static const slice four = {cells, 4}, three = {cells, 3};
    PASSES(EXPECT(dot(four, four, 1, 4) == 29));
    PASSES(dot(three, three, 9, 9));
    FAILS_AT(1, dot(three, three, 0, 4));
    FAILS_AT(2, dot(four, three, 0, 4));
    FAILS_AT(2, dot(four, three, 0, 5));
    FAILS_AT(1, dot(four, three, -1, 2));
    FAILS_AT(1, dot(four, three, 4, 5));
    return 0;
}

/* { dg-final { scan-tree-dump {loop predicated: 2 of 2 checks} ranger-loops } } */
/* { dg-final { scan-tree-dump-not {loop versioned} ranger-loops } } */
