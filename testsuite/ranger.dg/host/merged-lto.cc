/* The same holds where functions are merged at link time. */
/* { dg-do run } */
/* { dg-options "-O2 -flto" } */
#include "twins.h"

template <int Copy> static __attribute__((noinline)) unsigned is_large(unsigned value)
{
    return value > 200 ? hundred + Copy : zero;
}

#define BODY(factor) return is_large<factor>(x * factor);
TWINS(BODY)

int main()
{
    zero = bounded_first(zero, zero) * bounded_last(zero, zero) * zero;
    if (free_last(hundred, zero) != 103 || free_first(hundred, zero) != 105)
        __builtin_abort();
    return 0;
}
