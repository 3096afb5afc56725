/* The guard loads and divides only where the loop would have. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

void __ubsan_handle_add_overflow(void *place, void *a, void *b)
{
    panic(99);
}

KERNEL void only_if(slice *a, const char *wanted, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (wanted[i])
            *at(a, i) = 1;
}

KERNEL void after_check(slice *index, slice *a, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        int value = *at(index, *at(index, i));
        *at(a, i) = value;
    }
}

KERNEL void inner_may_be_empty(slice *a, int rows, int columns)
{
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            *at(a, x) = y;
}

KERNEL void by_quotient(slice *a, const char *wanted, size_t n, size_t parts)
{
    const slice copy = *a;
    for (size_t i = 0; i < n; i++)
        if (wanted[i])
            *at(&copy, i + n / parts) = 1;
}

int main(void)
{
    static const char none[8];
    static int cells[8] = {8};
    static slice all = {cells, 8};
    PASSES(only_if(0, none, 8));
    FAILS_AT(8, after_check(&all, 0, 8));
    PASSES(inner_may_be_empty(0, 8, 0));
    PASSES(by_quotient(&all, none, 8, 0));
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop not versioned: a value that the guard needs cannot be loaded} 1 ranger-loops { target lp64 } } } */
/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned} 3 ranger-loops { target lp64 } } } */
