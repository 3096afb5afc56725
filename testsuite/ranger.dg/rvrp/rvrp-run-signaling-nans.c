/* fmin and fmax skip a quiet NaN, but may give a NaN for a signalling one. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -fsignaling-nans" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <math.h>
#include <stdlib.h>

static __attribute__((noipa)) int least_is_nan(double x)
{
    double least = fmin(x, 1.0);
    return least != least;
}

static __attribute__((noipa)) int greatest_is_nan(double x)
{
    double greatest = fmax(x, 1.0);
    return greatest != greatest;
}

double (*volatile library_min)(double, double) = fmin, (*volatile library_max)(double, double) = fmax;

int main(void)
{
    const double x = __builtin_nans("");
    if (least_is_nan(x) != !!isnan(library_min(x, 1)) ||
        greatest_is_nan(x) != !!isnan(library_max(x, 1)) || least_is_nan(NAN))
        abort();
    return 0;
}
