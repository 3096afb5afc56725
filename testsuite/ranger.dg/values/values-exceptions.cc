/* A lane keeps the checks that throw, and the handler sees the state of that iteration. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details -g -fcompare-debug" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 200 };

[[noreturn]] KERNEL void throw_out_of_range()
{
    throw 0;
}

KERNEL int sum_until_marked(const int *in, const char *marks, int n)
{
    int total = 0;
    try {
        for (int i = 0; i < n; i++) {
            total += 3 * in[i] + 5 * in[i + 1];
            if (marks[i])
                throw_out_of_range();
        }
    } catch (int) {
        return ~total;
    }
    return total;
}

HARNESS int main()
{
    static int in[N + 1];
    static char marks[N];
    set_up();
    for (int &each : in)
        each = 1;
    for (int at = 0; at < N - 1; at++) {
        marks[at] = 1;
        EXPECT(sum_until_marked(in, marks, N) == ~(8 * (at + 1)));
        in[at + 2] = INT_MAX;
        EXPECT(sum_until_marked(in, marks, N) == ~(8 * (at + 1)));
        marks[at] = 0;
        EXPECT(STOPS(sum_until_marked(in, marks, N)));
        in[at + 2] = 1;
    }
    return 0;
}

/* { dg-final { scan-tree-dump {loop given a fast lane} ranger-values { target x86_64-*-* lp64 } } } */
