/* A program can read the exception flags from the floating-point environment. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -lm" } */
/* { dg-without-gcc-ranges } */
#include <fenv.h>

static __attribute__((noipa)) int has_negative_square(double x)
{
    return x * x < -1.0;
}

int main(void)
{
    feclearexcept(FE_ALL_EXCEPT);
    if (has_negative_square(1e300))
        return 2;
    fenv_t state;
    fegetenv(&state);
    return !(state.__mxcsr & FE_OVERFLOW);
}
