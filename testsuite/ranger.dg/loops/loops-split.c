/* The middle of a loop does without the tests for its borders, and vectorizes. */
/* { dg-do run } */
/* { dg-options "-O3 -fno-split-loops -fdump-tree-ranger-loops-details -fdump-tree-vect-optimized" } */
/* { dg-verify } */
/* { dg-needs-plugin { target x86_64-*-* lp64 gcc>=12 } } */
#include "slice.h"

static inline __attribute__((always_inline)) int blurred(const int *a, int i, int n)
{
    int sum = a[i];
    if (i >= 2)
        sum += a[i - 2];
    if (i != n - 1)
        sum += a[i + 1];
    return sum;
}

KERNEL void blur(int *restrict to, const int *a, int n)
{
    for (int i = 0; i < n; i++)
        to[i] = blurred(a, i, n);
}

KERNEL unsigned until_zero(const int *stop, const int *a, size_t n, size_t length)
{
    unsigned sum = 0;
    for (size_t i = 0; i < n && (stop[i] || stop[i + 1] < 0); i++)
        sum = sum * 3 + (i < length ? a[i] : 7);
    return sum;
}

__attribute__((optimize(0))) int main(void)
{
    int a[40], b[41];
    for (int i = 0; i < 40; i++)
        a[i] = i == 30 ? 0 : i * i + 1;
    for (int n = 0; n <= 40; n++) {
        b[n] = -1;
        blur(b, a, n);
        for (int i = 0; i < n; i++)
            EXPECT(b[i] == a[i] + (i >= 2 ? a[i - 2] : 0) + (i + 1 < n ? a[i + 1] : 0));
        EXPECT(b[n] == -1);
        for (int length = 0; length <= 40; length++) {
            unsigned sum = 0;
            for (int i = 0; i < n && i < 30; i++)
                sum = sum * 3 + (i < length ? a[i] : 7);
            EXPECT(until_zero(a, a, n, length) == sum);
        }
    }
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop split} 2 ranger-loops } } */
/* { dg-final { scan-tree-dump {loop vectorized} vect { target x86_64-*-* lp64 gcc>=12 } } } */
