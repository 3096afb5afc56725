/* A long double has values between those of a double, and beyond them at both ends. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <stdlib.h>

#define TEST(name, guard, question)                                                                \
    static __attribute__((noipa)) int name(long double x)                                          \
    {                                                                                              \
        return guard ? question : -1;                                                              \
    }

TEST(between_doubles, x > 1 && x < 1 + 0x1p-60L, (double)x == 1)
TEST(huge_is_finite, x > 0x1p2000L, x < __builtin_infl())
TEST(huge_cancels, x >= 0x1p2000L && x <= 0x1p2001L, x - x == 0 && x / x == 1)
TEST(tiny_grows, x > 0 && x < 0x1p-2000L, x * 0x1p3000L > 1)
TEST(tiny_rounds_up, x > 0 && x < 0x1p-2000L, __builtin_ceill(x) == 1)
TEST(keeps_fraction, __builtin_floorl(x) == 0x1p60L, x > 0x1p60L)
TEST(keeps_low_bit, x > 0x1p62L && x < 0x1.8p62L, (int)((long long)x & 1))

int main(void)
{
    if (between_doubles(1 + 0x1p-62L) != 1 || huge_is_finite(0x1p3000L) != 1 ||
        huge_cancels(0x1.8p2000L) != 1 || tiny_grows(0x1p-2500L) != 1 ||
        tiny_rounds_up(0x1p-2500L) != 1 || keeps_fraction(0x1p60L + 0.5L) != 1 ||
        keeps_low_bit(0x1p62L + 1) != 1)
        abort();
    return 0;
}
