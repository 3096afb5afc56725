/* Each loop loses all its checks behind a guard, and still fails at the same index. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

KERNEL void two_arrays(slice *a, slice *b, int n)
{
    for (int i = 0; i < n; i++)
        *at(a, i) = *at(b, i + 1) + 1;
}

KERNEL void in_strides(slice *a, size_t n)
{
    for (size_t i = 0; i < n; i += 4)
        *at(a, i + 3) = 1;
}

KERNEL void by_any_step(slice *a, int from, int to, int step)
{
    for (int i = from; i <= to; i += step)
        *at(a, i) = 2;
}

KERNEL void downwards(slice *a, unsigned n)
{
    while (n-- > 0)
        *at(a, n) = 3;
}

KERNEL void from_both_ends(slice *a, size_t low, size_t high)
{
    for (; low < high; low++, high--)
        *at(a, low) = *at(a, high);
}

KERNEL size_t filter(slice a, const int *source, size_t n)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (source[i] & 1)
            *at(&a, count++) = 4;
    return count;
}

KERNEL void backwards_by(slice *a, long start, long stride, int n)
{
    for (int i = 0; i < n; i++)
        *at(a, start + i * stride) = 5;
}

int main(void)
{
    static int cells[16], odd[20] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    static slice all = {cells, 16}, half = {cells, 8};
    PASSES(two_arrays(0, 0, 0));
    PASSES(two_arrays(&half, &all, 8));
    FAILS_AT(8, two_arrays(&all, &half, 8));
    EXPECT(cells[6] == 2 && cells[7] == 1);
    PASSES(in_strides(&all, 16));
    FAILS_AT(19, in_strides(&all, 17));
    PASSES(by_any_step(&all, 0, 15, 5));
    FAILS_AT(16, by_any_step(&all, 1, 16, 5));
    FAILS_AT(-1, by_any_step(&all, 3, 9, -2));
    PASSES(downwards(&all, 16));
    FAILS_AT(16, downwards(&all, 17));
    PASSES(from_both_ends(&all, 0, 15));
    FAILS_AT(16, from_both_ends(&all, 0, 16));
    PASSES(filter(all, odd + 1, 19));
    FAILS_AT(16, filter(all, odd, 17));
    PASSES(backwards_by(&all, 15, -3, 6));
    FAILS_AT(-3, backwards_by(&all, 15, -3, 7));
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: (\d+) of \1 checks} 7 ranger-loops } } */
