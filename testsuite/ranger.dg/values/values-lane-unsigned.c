/* The overflow built-ins can turn a small negative result into a huge unsigned one. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-verify } */
#include "stops.h"

enum { N = 400 };

#define POLYNOMIAL(name, built_in)                                                                 \
    KERNEL int name(const int *in, long long *restrict out, int n)                                 \
    {                                                                                              \
        int has_wrapped = 0;                                                                       \
        for (int i = 0; i < n; i++) {                                                              \
            unsigned word;                                                                         \
            has_wrapped |= built_in(in[i], 3, &word);                                              \
            long long x = word;                                                                    \
            out[i] = (x * x + 5) * x + (x * x + 7) * 9;                                            \
        }                                                                                          \
        return has_wrapped;                                                                        \
    }

POLYNOMIAL(of_sum, __builtin_add_overflow)
POLYNOMIAL(of_product, __builtin_mul_overflow)

HARNESS int main(void)
{
    static int in[N];
    static long long out[N];
    set_up();
    EXPECT(!STOPS(of_sum(in, out, N)) && !STOPS(of_product(in, out, N)));
    in[N / 2] = -5;
    EXPECT(STOPS(of_sum(in, out, N)));
    EXPECT(STOPS(of_product(in, out, N)));
    return 0;
}
