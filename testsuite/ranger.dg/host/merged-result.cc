/* A merged function does not get the result range of its twin. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "twins.h"

#define BODY(factor) return x * factor;
TWINS(BODY)

int main()
{
    zero = bounded_first(zero, zero) * bounded_last(zero, zero) * zero;
    if (free_last(hundred, zero) < 200 || free_first(hundred, zero) < 200)
        __builtin_abort();
    return 0;
}
