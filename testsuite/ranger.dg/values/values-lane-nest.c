/* A filter's coefficients count with their sum, but only where each is used once. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 150, TAPS = 9, POWER = 1 << 16 };

KERNEL void filter(const int *in, const int *weights, int *restrict out, int n, int m)
{
    for (int i = 0; i < n; i++) {
        int total = 0;
        for (int j = 0; j < m; j++)
            total += weights[j] * in[i + j];
        out[i] = total;
    }
}

KERNEL void by_last_weight(const int *in, const int *weights, int *restrict out, int n, int m)
{
    int last = 0;
    for (int i = 0; i < n; i++) {
        int total = 0, weight, j = 0;
        do {
            weight = weights[j];
            total += (last + weight) * in[i + j];
        } while (++j < m);
        last = weight;
        out[i] = total;
    }
}

HARNESS int main(void)
{
    static int in[N + TAPS], out[N], weights[TAPS], only_last[TAPS] = {[TAPS - 1] = -4096};
    set_up();
    for (int at = 1; at < N; at++) {
        for (int j = 0; j < TAPS; j++) {
            in[at + j] = -POWER;
            weights[j] = j ? -4096 : 0;
        }
        EXPECT(STOPS(filter(in, weights, out, N, TAPS)));
        weights[1]++;
        EXPECT(!STOPS(filter(in, weights, out, N, TAPS)) && out[at] == INT_MAX - POWER + 1);
        EXPECT(STOPS(by_last_weight(in, only_last, out, N, TAPS)));
        memset(in, 0, sizeof in);
    }
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop given a fast lane} 2 ranger-values { target x86_64-*-* lp64 } } } */
/* { dg-final { scan-tree-dump-times {Guard needs [^\n]*sum\(} 1 ranger-values { target x86_64-*-* lp64 } } } */
