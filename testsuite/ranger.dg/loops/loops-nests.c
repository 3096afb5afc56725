/* A nest gets one guard, before its outermost loop. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

KERNEL void stencil(slice *to, slice *from, int w, int h)
{
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            *at(to, y * w + x) = *at(from, (y - 1) * w + x - 1) ^ *at(from, (y + 1) * w + x + 1);
}

KERNEL void triangle(slice *a, int n)
{
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            *at(a, i * n + j) = 1;
}

KERNEL void volume(slice *a, size_t w, size_t h, size_t d)
{
    for (size_t z = 0; z < d; z++)
        for (size_t y = 0; y < h; y++)
            for (size_t x = 0; x < w; x++)
                *at(a, (z * h + y) * w + x) = 2;
}

int main(void)
{
    static int cells[24];
    static slice all = {cells, 24}, less = {cells, 23}, few = {cells, 19};
    PASSES(stencil(&all, &all, 6, 4));
    FAILS_AT(23, stencil(&all, &less, 6, 4));
    PASSES(triangle(&all, 5));
    FAILS_AT(19, triangle(&few, 5));
    PASSES(volume(&all, 2, 3, 4));
    FAILS_AT(23, volume(&less, 2, 3, 4));
    /* The product is 0 modulo the size of memory. */
    FAILS_AT(24, volume(&all, 4, (size_t)-1 / 4 + 1, 1));
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: (\d+) of \1 checks} 3 ranger-loops } } */
/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned} 3 ranger-loops { target gcc>=12 } } } */
