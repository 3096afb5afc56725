/* GCC may write `a[i - 4]` with an offset just below the size of memory.  The load still lies
   behind the store to `a[i]`, so it reads what the loop has stored. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 400, BACK = 4 };

KERNEL void by_subtraction(int *a, const int *restrict b, size_t n, int k)
{
    for (size_t i = BACK; i < n; i++)
        a[i] = a[i - BACK] * k + b[i] * k + b[i + 1];
}

KERNEL void by_wrapping(int *a, const int *restrict b, size_t n, int k)
{
    for (size_t i = BACK; i < n; i++) {
        size_t earlier = i + ((size_t)-1 / sizeof *a + 1 - BACK);
        a[i] = *(int *)((char *)a + earlier * sizeof *a) * k + b[i] * k + b[i + 1];
    }
}

HARNESS static int *ones(int *a)
{
    for (int i = 0; i < N; i++)
        a[i] = 1;
    return a;
}

HARNESS int main(void)
{
    int *a = set_up(), *zeros = a + MAPPED_INTS / 2;
    EXPECT(!STOPS(by_subtraction(ones(a), zeros, N, 1)));
    EXPECT(STOPS(by_subtraction(ones(a), zeros, N, 2)));
    EXPECT(!STOPS(by_wrapping(ones(a), zeros, N, 1)));
    EXPECT(STOPS(by_wrapping(ones(a), zeros, N, 2)));
    return 0;
}
