/* A program may change the rounding mode without -frounding-math. */
/* { dg-do run } */
/* { dg-options "-O2 -lm" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <fenv.h>
#include <math.h>
#include <stdlib.h>

#define OPAQUE static __attribute__((noipa))

OPAQUE int rounds_to_one(unsigned char x)
{
    return nearbyint(x / 1024.0) == 1 && llrint(x / 1024.0) == 1;
}

OPAQUE int came_from_above_half(double x)
{
    return nearbyint(x) == 0 && x > 0.75;
}

OPAQUE int cancels_to_minus_zero(unsigned char x)
{
    return signbit((x + 1.0) - 1.0) != 0;
}

int main(void)
{
    fesetround(FE_UPWARD);
    if (!rounds_to_one(1))
        abort();
    fesetround(FE_DOWNWARD);
    if (!came_from_above_half(0.9) || !cancels_to_minus_zero(0))
        abort();
    return 0;
}
