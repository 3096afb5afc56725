/* A conversion is made cheaper, but one that depends on the rounding mode stays at run time. */
/* { dg-do run { target lp64 gcc>=12 } } */
/* { dg-options "-O2 -frounding-math -lm" } */
#include <fenv.h>

static __attribute__((noipa)) double nearly_a_power(void)
{
    unsigned long odd = (1UL << 60) + 1;
    return odd;
}

int main(void)
{
    fesetround(FE_UPWARD);
    double above = nearly_a_power();
    fesetround(FE_DOWNWARD);
    return !(nearly_a_power() < above);
}
