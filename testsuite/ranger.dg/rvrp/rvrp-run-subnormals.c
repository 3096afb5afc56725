/* The processor may flush subnormal results to zero, and read subnormal operands as zero. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <stdlib.h>

#define OPAQUE static __attribute__((noipa))
/* Reading the register would switch off the tracking of floats. */
enum { USUAL = 0x1f80, FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };

OPAQUE int sum_vanishes(double x, double y)
{
    return x > 0 && y > 0 && x + y == 0;
}

OPAQUE int narrowing_vanishes(double x)
{
    return x >= 1e-42 && x <= 1 && (float)x == 0;
}

OPAQUE int factor_may_be_large(float x)
{
    return x * 1e-10f == 0 && x > 1e-31f;
}

OPAQUE int constant_is_zero(float x)
{
    return x <= 0 && x >= 1e-40f;
}

int main(void)
{
    __builtin_ia32_ldmxcsr(USUAL | FLUSH_TO_ZERO);
    if (!sum_vanishes(1e-320, 1e-320) || !narrowing_vanishes(1e-41) || !factor_may_be_large(1e-30f))
        abort();
    __builtin_ia32_ldmxcsr(USUAL | DENORMALS_ARE_ZERO);
    if (!constant_is_zero(0))
        abort();
    return 0;
}
