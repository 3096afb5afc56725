/* No scan reads what lies behind a test that the guard cannot repeat.  Under -ftrapping-math,
   floating values are not tracked. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapping-math -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 1000, TAPS = 16 };

KERNEL void gated(const int *in, const int *weights, const float *gate, int *restrict out, int n,
                  int m)
{
    for (int i = 0; i < n; i++) {
        int total = 0;
        if (gate[i] > 0.5f)
            for (int j = 0; j < m; j++)
                total += weights[j] * in[i + j];
        out[i] = total;
    }
}

HARNESS int main(void)
{
    static float closed[N];
    static int out[N];
    gated(NULL, NULL, closed, out, N, TAPS);
    return 0;
}
