/* A store that changes what was scanned keeps the loop out of its lane, at any distance. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 120, SIZE = 4 * N, LARGE = 1 << 27 };

#define KERNELS(suffix, attributes)                                                                \
    attributes void alongside##suffix(const int *in, int *out, int n)                              \
    {                                                                                              \
        for (int i = 0; i < n; i++)                                                                \
            out[i] = 3 * in[i] + 5 * in[i + 1];                                                    \
    }                                                                                              \
    attributes void against##suffix(const int *in, int *out, int n)                                \
    {                                                                                              \
        for (int i = 0; i < n; i++)                                                                \
            out[-i] = 3 * in[i] + 5 * in[i + 1];                                                   \
    }                                                                                              \
    attributes void by_element##suffix(const int *in, int *out, int n)                             \
    {                                                                                              \
        for (int i = 0; i < n; i++)                                                                \
            out[i] = 3 * in[i] + 5 * in[i + 1] + 7 * in[N / 2 + N];                                \
    }

KERNELS(, KERNEL)
KERNELS(_exactly, HARNESS)

typedef void kernel(const int *in, int *out, int n);

HARNESS static void compare(kernel *tested, kernel *exact, int seed)
{
    static int ours[SIZE], theirs[SIZE];
    for (int distance = -N; distance <= N; distance++) {
        for (int at = 1; at < N; at += at < 4 ? 1 : 13) {
            memset(ours, 0, sizeof ours);
            ours[2 * N + at] = seed;
            memcpy(theirs, ours, sizeof ours);
            int stops = STOPS(exact(theirs + 2 * N, theirs + 2 * N + distance, N));
            EXPECT(STOPS(tested(ours + 2 * N, ours + 2 * N + distance, N)) == stops);
            EXPECT(!memcmp(ours, theirs, sizeof ours));
        }
    }
}

HARNESS int main(void)
{
    set_up();
    compare(alongside, alongside_exactly, LARGE);
    /* This passes every scan, and grows only if the stores feed the loads. */
    compare(alongside, alongside_exactly, 1 << 20);
    compare(against, against_exactly, LARGE);
    compare(by_element, by_element_exactly, LARGE);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop given a fast lane} 3 ranger-values { target x86_64-*-* lp64 } } } */
