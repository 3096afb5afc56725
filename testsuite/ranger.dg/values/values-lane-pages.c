/* A scan reads no page that the loop would not get to. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { ROW = 12, BAD = INT_MAX / 2 };

KERNEL void upwards(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[i] + 5 * in[i + 1];
}

KERNEL void downwards(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[-i] + 5 * in[-i - 1];
}

/* One row may be all that is left of a page, and be shorter than a vector. */
KERNEL void row_starts(const int *in, int *restrict out, int n, int m)
{
    for (int i = 0; i < n; i++, in += ROW) {
        int total = 0, j = 0;
        do
            total += in[j] * 3 + in[j] * in[j];
        while (++j < m);
        out[i] = total;
    }
}

/* The table is null unless it is used. */
KERNEL void maybe_weighted(const int *in, const int *table, int *restrict out, int n, int m)
{
    for (int i = 0; i < n; i++) {
        int total = 0;
        for (int j = 0; j < m; j++)
            total += table[j] * in[i + j];
        out[i] = total;
    }
}

HARNESS int main(void)
{
    static int out[MAPPED_INTS];
    int *first = (int *)set_up(), *end = first + MAPPED_INTS;
    for (int n = 2; n < 1200; n += n < 100 ? 1 : 103) {
        upwards(end - n - 1, out, n);
        downwards(first + n, out, n);
        first[0] = end[-1] = BAD;
        EXPECT(STOPS(upwards(end - n - 1, out, INT_MAX - 1)));
        EXPECT(STOPS(downwards(first + n, out, INT_MAX - 1)));
        first[0] = end[-1] = 0;
    }
    for (int m = 1; m < 10; m++) {
        for (int n = 1; n < 200; n++) {
            end[-1] = BAD;
            EXPECT(STOPS(row_starts(end - m - (n - 1) * ROW, out, 1000, m)));
        }
    }
    maybe_weighted(NULL, NULL, out, 500, 0);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop given a fast lane} 4 ranger-values { target x86_64-*-* lp64 } } } */
