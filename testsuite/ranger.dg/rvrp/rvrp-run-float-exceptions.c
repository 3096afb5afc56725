/* A comparison whose outcome is known still raises its exception. */
/* { dg-do run } */
/* { dg-options "-O2 -lm" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <fenv.h>
#include <math.h>
#include <stdlib.h>

static __attribute__((noipa)) int is_negative(double x)
{
    if (x * x + 1.0 < 0.5)
        return 1;
    return 0;
}

int main(void)
{
    feclearexcept(FE_ALL_EXCEPT);
    if (is_negative(NAN) || !fetestexcept(FE_INVALID))
        abort();
    feclearexcept(FE_ALL_EXCEPT);
    if (is_negative(1e300) || !fetestexcept(FE_OVERFLOW))
        abort();
    return 0;
}
