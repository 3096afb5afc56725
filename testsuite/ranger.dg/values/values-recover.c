/* A check that recovers reports once for each bad element, and the loop goes on with what wraps. */
/* { dg-do run } */
/* { dg-options "-O3 -fsanitize=signed-integer-overflow -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 300, BAD = INT_MAX / 2 };

static volatile int reports;

void __ubsan_handle_mul_overflow(void *place, void *a, void *b)
{
    reports++;
}

KERNEL void filter(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[i] / 4 + in[i + 1] / 2 + in[i + 2] / 2 + in[i + 3] / 2;
}

HARNESS int main(void)
{
    static int in[N + 3], out[N];
    for (int at = 0; at < N; at++) {
        in[at] = BAD;
        reports = 0;
        filter(in, out, N);
        EXPECT(reports == 1 && out[at] == (int)(3u * BAD) / 4 && (!at || out[at - 1] == BAD / 2));
        in[at] = 0;
    }
    return 0;
}

/* { dg-final { scan-tree-dump {loop given a fast lane} ranger-values { target x86_64-*-* lp64 } } } */
