/* A lane lets through the last value that fits and not the next, wherever that stands. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 200, POWER = 1 << 20 };

KERNEL void ints(const int *in, int *restrict out, int n, int bias)
{
    for (int i = 0; i < n; i++)
        out[i] = bias - 3 * in[i] - 5 * in[i + 1];
}

KERNEL void shorts(const short *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = in[i] * in[i + 1] + in[i + 1] * in[i + 2] + in[i + 2] * in[i + 3] +
                 in[i + 3] * in[i];
}

KERNEL void longs(const long long *in, long long *restrict out, int n, long long bias)
{
    for (int i = 0; i < n; i++)
        out[i] = bias - 3 * in[i] - 5 * in[i + 1] - 7 * in[i + 2] - 9 * in[i + 3];
}

/* The shift rounds a negative number away from zero. */
KERNEL void shifted(const int *in, int *restrict out, int n, int bias)
{
    for (int i = 0; i < n; i++)
        out[i] = bias - 2 * in[i + 1] - (in[i] >> 4) - (in[i + 1] >> 4);
}

KERNEL int sum(const int *in, int n, int start)
{
    for (int i = 0; i < n; i++)
        start -= 3 * in[i];
    return start;
}

HARNESS int main(void)
{
    static int out[N];
    static long long wide_in[N + 3], wide_out[N];
    static short narrow[N + 3];
    /* A page ends in the middle. */
    int *in = (int *)set_up() + MAPPED_INTS / 2 - N / 2;
    for (int at = 0; at < N; at++) {
        in[at] = in[at + 1] = -POWER;
        EXPECT(!STOPS(ints(in, out, N, INT_MAX - 8 * POWER)) && out[at] == INT_MAX);
        EXPECT(STOPS(ints(in, out, N, INT_MAX - 8 * POWER + 1)));
        in[at] = in[at + 1] = -1;
        EXPECT(!STOPS(shifted(in, out, N, INT_MAX - 4)) && STOPS(shifted(in, out, N, INT_MAX - 3)));
        in[at] = -POWER;
        in[at + 1] = 0;
        EXPECT(!STOPS(EXPECT(sum(in, N, INT_MAX - 3 * POWER) == INT_MAX)));
        EXPECT(STOPS(sum(in, N, INT_MAX - 3 * POWER + 1)));
        in[at] = INT_MAX / 3 + 1;
        EXPECT(STOPS(ints(in, out, N, 0)));
        in[at] = 0;

        for (int k = 0; k < 4; k++)
            narrow[at + k] = -23170;
        EXPECT(!STOPS(shorts(narrow, out, N)) && out[at] == 4 * 23170 * 23170);
        for (int k = 0; k < 4; k++)
            narrow[at + k] = -23171;
        EXPECT(STOPS(shorts(narrow, out, N)));
        memset(narrow, 0, sizeof narrow);

        for (int k = 0; k < 4; k++)
            wide_in[at + k] = -(1LL << 50);
        EXPECT(!STOPS(longs(wide_in, wide_out, N, LLONG_MAX - (24LL << 50))));
        EXPECT(STOPS(longs(wide_in, wide_out, N, LLONG_MAX - (24LL << 50) + 1)));
        memset(wide_in, 0, sizeof wide_in);
    }
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop given a fast lane} 5 ranger-values { target x86_64-*-* lp64 } } } */
