/* Under -frounding-math a sum may round either way. */
/* { dg-do run } */
/* { dg-options "-O2 -frounding-math -lm" } */
/* { dg-verify } */
#include <fenv.h>
#include <stdlib.h>

static __attribute__((noipa)) int grows(double tiny)
{
    if (!(tiny > 0 && tiny < 0x1p-80))
        return -1;
    return 1.0 + tiny > 1.0;
}

static __attribute__((noipa)) int cancels_to_negative_zero(double x)
{
    if (!(x >= 1 && x <= 2))
        return -1;
    return 1 / (x - 1) < 0;
}

int main(void)
{
    fesetround(FE_UPWARD);
    if (grows(0x1p-90) != 1)
        abort();
    fesetround(FE_DOWNWARD);
    if (grows(0x1p-90) != 0 || cancels_to_negative_zero(1) != 1)
        abort();
    return 0;
}
