/* Sums, shift counts and divisors: the slow copy reports just what the loop did. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,shift-exponent,integer-divide-by-zero -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

#include <limits.h>

static unsigned reports;

void __ubsan_handle_add_overflow(void *place, void *a, void *b)
{
    reports++;
}

void __ubsan_handle_shift_out_of_bounds(void *place, void *a, void *b)
{
    panic(1);
}

void __ubsan_handle_divrem_overflow(void *place, void *a, void *b)
{
    panic(2);
}

KERNEL int total(const unsigned char *bytes, int n, int sum)
{
    for (int i = 0; i < n; i++)
        sum += bytes[i];
    return sum;
}

KERNEL void scale(unsigned *a, unsigned n, int shift, unsigned divisor)
{
    for (unsigned i = 0; i < n; i++)
        a[i] = (a[i] >> shift) / divisor;
}

int main(void)
{
    static const unsigned char bytes[] = {255, 255, 255, 255};
    static unsigned a[4] = {64, 64, 64, 64};
    EXPECT(total(bytes, 4, INT_MAX - 1020) == INT_MAX && !reports);
    EXPECT(total(bytes, 4, INT_MAX - 1019) == INT_MIN && reports == 1);
    PASSES(scale(a, 0, 32, 0));
    PASSES(scale(a, 4, 2, 2));
    FAILS_AT(1, scale(a, 4, 32, 1));
    FAILS_AT(2, scale(a, 4, 31, 0));
    EXPECT(a[0] == 8 && a[3] == 8);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: (\d+) of \1 checks} 2 ranger-loops } } */
