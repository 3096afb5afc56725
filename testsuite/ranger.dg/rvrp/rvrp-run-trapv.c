/* An addition that overflows still traps, although the test of its result is decided. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv" } */
/* { dg-without-gcc-ranges } */
/* { dg-expect-trap } */
#include <limits.h>

static __attribute__((noipa)) int is_small(int x, int y)
{
    if (x < 100 || y < 100)
        return -1;
    if (x + y < 50)
        return 1;
    return 0;
}

int main(void)
{
    return is_small(INT_MAX, 100);
}
