/* A count that is bounded by a quotient bounds a product, and the other way round. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

TEST void whole_chunk(int n, int size, int k)
{
    if (size < 1 || k < 0 || k >= n / size)
        return;
    DEAD(k * size + size > n);
    LIVE(k * size + size >= n);
}

TEST void rows(unsigned n, unsigned width)
{
    if (!width)
        return;
    for (unsigned row = 0; row < n / width; row++) {
        for (unsigned column = 0; column < width; column++) {
            DEAD(row * width + column >= n);
            LIVE(row * width + column + 1 >= n);
        }
    }
}

TEST void at_most(size_t n, size_t size, size_t k)
{
    if (!size || k > n / size)
        return;
    DEAD(size * k > n);
    LIVE(size * k >= n);
}

TEST void widened(unsigned n, unsigned size, unsigned k)
{
    if (!size || k >= n / size)
        return;
    DEAD((unsigned long long)k * size >= n);
    LIVE((unsigned long long)k * size + 1 >= n);
}

TEST void row_of(int rows, int width, int i)
{
    if (width < 1 || i < 0 || i >= rows * width)
        return;
    DEAD(i / width >= rows);
    LIVE(i / width >= rows - 1);
}

/* The quotient is rounded towards zero. */
TEST void negative(int n, int size, int k)
{
    if (size > 0 && k >= 0 && k <= n / size)
        LIVE(k * size > n);
}

int main(void)
{
    for (int n = -3; n < 9; n++) {
        for (int size = 0; size < 4; size++) {
            for (int k = 0; k < 9; k++) {
                whole_chunk(n, size, k);
                rows(n & 7, size);
                at_most(n, size, k);
                widened(n, size, k);
                row_of(n, size, k);
                negative(n, size, k);
            }
        }
    }
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
