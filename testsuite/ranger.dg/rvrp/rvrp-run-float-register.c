/* A program can read the exception flags from the floating-point register. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -lm" } */
/* { dg-without-gcc-ranges } */
#include <xmmintrin.h>

static __attribute__((noipa)) int has_negative_square(double x)
{
    return x * x < -1.0;
}

int main(void)
{
    _mm_setcsr(_MM_MASK_MASK);
    if (has_negative_square(1e300))
        return 2;
    return !(_mm_getcsr() & _MM_EXCEPT_OVERFLOW);
}
