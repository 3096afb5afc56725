/* Each guard renames the values that leave its copies, which the checks after it use. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details -g -fcompare-debug" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 100 };

KERNEL void after_lane(const int *a, const int *b, int *restrict out, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += a[i] * 3 + a[i + 1] * 5;
    for (int i = 0; i < n; i++)
        out[i] = total + b[i] * 3 + b[i + 1] * 7;
}

KERNEL void after_region(const int *in, int *restrict out, int n, int a, int b)
{
    int mixed = (3 * a + b) * 5 + (7 * a - b) * 9 + (a - 11 * b) * 13;
    for (int i = 0; i < n; i++)
        out[i] = mixed + in[i] * 3 + in[i + 1] * 7;
}

HARNESS int main(void)
{
    static int a[N + 1] = {[N / 2] = 1}, b[N + 1], out[N];
    set_up();
    after_lane(a, b, out, N);
    EXPECT(out[N / 2] == 8);
    a[N / 3] = INT_MAX / 8;
    EXPECT(STOPS(after_lane(a, b, out, N)));
    /* The first fails the region's test. */
    after_region(b, out, N, 1 << 24, 0);
    EXPECT(out[N / 2] == 91 << 24);
    after_region(b, out, N, 1, 0);
    EXPECT(out[N / 2] == 91);
    return 0;
}

/* { dg-final { scan-tree-dump {loop given a fast lane} ranger-values { target x86_64-*-* lp64 } } } */
/* { dg-final { scan-tree-dump {region guarded} ranger-values } } */
