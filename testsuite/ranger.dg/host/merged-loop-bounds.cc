/* A merged function does not get the loop bounds of its twin. */
/* { dg-do run } */
/* { dg-options "-O3" } */
#include "twins.h"

static volatile unsigned total;

#define BODY(factor)                                                                               \
    for (int i = 0; i < int(x); i++)                                                              \
        total += factor;                                                                           \
    return 0;
TWINS(BODY)

int main()
{
    zero = bounded_first(zero, zero) * bounded_last(zero, zero) * zero;
    free_last(hundred, zero);
    free_first(hundred, zero);
    return total != 800;
}
