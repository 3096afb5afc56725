/* Bit-precise integers wrap at their own width, before GCC lowers them and after. */
/* { dg-do run { target gcc>=14 lp64 } } */
/* { dg-options "-O2" } */
/* { dg-verify } */
#include <stdlib.h>

#define TOP(bits) ((unsigned _BitInt(bits))1 << (bits - 1))

#define TEST(bits)                                                                                 \
    static __attribute__((noipa)) int test_##bits(unsigned _BitInt(bits) x)                        \
    {                                                                                              \
        if (x < TOP(bits))                                                                         \
            return __builtin_clzg(x, -1) < 0 ? -1 : -2;                                            \
        unsigned _BitInt(bits) twice = x + x, unused;                                              \
        _BitInt(bits) negative = x;                                                                \
        return twice < x && negative < 0 && negative >> (bits - 1) == -1 &&                        \
               __builtin_add_overflow(x, x, &unused) && twice / 2 == x - TOP(bits);                \
    }

#define WIDTHS(X) X(3) X(33) X(64) X(65) X(124) X(125) X(128) X(129) X(575)
WIDTHS(TEST)

#define RUN(bits)                                                                                  \
    if (test_##bits(0) != -1 || test_##bits(1) != -2 || test_##bits(TOP(bits)) != 1 ||             \
        test_##bits(-1) != 1)                                                                      \
        abort();

int main(void)
{
    WIDTHS(RUN)
    return 0;
}
