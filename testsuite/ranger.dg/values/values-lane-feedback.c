/* A recurrence leaves its lane at the first value that its next step could overflow on. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 400, GAIN = 1 << 12, EDGE = INT_MAX / GAIN };

KERNEL void in_variables(const int *in, int *restrict out, int n, int a, int b, int c)
{
    int y1 = 0, y2 = 0, y3 = 0;
    for (int i = 0; i < n; i++) {
        int y = in[i] + ((a * y1 + b * y2 + c * y3) >> 14);
        y3 = y2, y2 = y1, y1 = y;
        out[i] = y;
    }
}

KERNEL void in_memory(const int *in, int *restrict out, int n, int a, int b, int c)
{
    for (int i = 0; i < n; i++)
        out[i] = in[i] + ((a * out[i - 7] + b * out[i - 8] + c * out[i - 9] + 3 * out[i - 10] -
                           3 * out[i - 11]) >> 14);
}

HARNESS int main(void)
{
    static int in[N], history[11 + N];
    int *out = history + 11;
    set_up();
    for (int at = 0; at < N - 7; at++) {
        in[at] = EDGE;
        EXPECT(!STOPS(in_variables(in, out, N, GAIN, 0, 0)) && out[at + 1] == EDGE / 4);
        EXPECT(!STOPS(in_memory(in, out, N, GAIN, 0, 0)) && out[at + 7] == EDGE / 4);
        in[at] = EDGE + 1;
        EXPECT(STOPS(in_variables(in, out, N, GAIN, 0, 0)));
        EXPECT(STOPS(in_variables(in, out, N, 0, 0, GAIN)));
        EXPECT(STOPS(in_memory(in, out, N, GAIN, 0, 0)));
        in[at] = 0;
    }
    /* The values from before the loop count too. */
    for (int at = -7; at < 0; at++) {
        out[at] = EDGE + 1;
        EXPECT(STOPS(in_memory(in, out, N, GAIN, 0, 0)));
        out[at] = 0;
    }
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop given a fast lane} 2 ranger-values { target x86_64-*-* lp64 } } } */
/* { dg-final { scan-tree-dump {Guard needs [^\n]*feedback} ranger-values { target x86_64-*-* lp64 } } } */
