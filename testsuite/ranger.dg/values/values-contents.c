/* What a local array holds removes a check only if every write to it is known. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 40, FITS = INT_MAX / (3 * 32768) };

KERNEL void put(int *place, int value)
{
    *place = value;
}

#define TRANSFORM(name, declaration, factor, between)                                              \
    KERNEL void name(const short *in, int *out, int n, int k)                                      \
    {                                                                                              \
        declaration;                                                                               \
        for (int i = 0; i < n; i++)                                                                \
            t[i] = in[i] * 3;                                                                      \
        between;                                                                                   \
        for (int i = 0; i < n; i++)                                                                \
            out[i] = t[n - 1 - i] * -(factor);                                                     \
    }

TRANSFORM(fixed, int t[N], FITS, )
TRANSFORM(variable, int t[n], FITS, )
TRANSFORM(too_large, int t[N], FITS + 1, )
TRANSFORM(stored, int t[N], FITS, t[n / 2] = k)
TRANSFORM(maybe_stored, int t[N], FITS, *(k & 1 ? &t[n / 2] : out) = k)
TRANSFORM(passed, int t[N], FITS, put(&t[n / 2], k))
TRANSFORM(by_bytes, int t[N], FITS, memset((char *)&t[n / 2] + 1, 1, 1); ((char *)&t[n / 2])[2] = 9)
TRANSFORM(copied, int t[N], FITS, memcpy(t, &k, k & 4))
TRANSFORM(by_asm, int t[N], FITS, __asm__("" : "+m"(t)))
TRANSFORM(doubled, int t[N], FITS, t[n / 2] *= 2)

/* The elements that are not stored are zero. */
KERNEL int unset_is_zero(const unsigned char *in, int n, int at)
{
    int t[N] = {0};
    for (int i = 0; i < n; i++)
        t[i] = in[i] + 1;
    int less = t[at] - 1;
    return less + INT_MIN;
}

HARNESS int main(void)
{
    static short in[N];
    static int out[N];
    const int large = 1 << 20 | 5;
    set_up();
    for (int i = 0; i < N; i++)
        in[i] = -32768;
    EXPECT(!STOPS(fixed(in, out, N, 0)) && out[0] == 3 * 32768 * FITS);
    EXPECT(!STOPS(variable(in, out, N, 0)));
    EXPECT(STOPS(too_large(in, out, N, 0)) && STOPS(doubled(in, out, N, 0)));
    memset(in, 0, sizeof in);
    EXPECT(STOPS(stored(in, out, N, large)) && STOPS(maybe_stored(in, out, N, large)));
    EXPECT(STOPS(passed(in, out, N, large)) && STOPS(copied(in, out, N, large)));
    EXPECT(STOPS(by_bytes(in, out, N, 0)));
    EXPECT(!STOPS(unset_is_zero((unsigned char *)in, 9, 8)));
    EXPECT(STOPS(unset_is_zero((unsigned char *)in, 9, 9)));
    return 0;
}

/* { dg-final { scan-tree-dump-times {Values: [1-9]\d* checks removed by the contents} 2 ranger-values } } */
