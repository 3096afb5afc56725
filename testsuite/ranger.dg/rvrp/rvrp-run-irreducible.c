/* A cycle with two entries has no header, so no test or count speaks for all of its rounds. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <stdlib.h>

static __attribute__((noipa)) int skips_test(int x, int enters_late)
{
    int large = 0, rounds = 0;
    if (enters_late)
        goto body;
test:
    if (x > 5)
        return large;
body:
    large += x > 5;
    if (++rounds < 3)
        goto test;
    return large;
}

static __attribute__((noipa)) int skips_count(unsigned bits, int enters_late)
{
    int i = 0, sum = 0;
    if (enters_late)
        goto add;
count:
    if (++i > 3)
        return sum > 4;
add:
    sum++;
    if (bits & 1) {
        bits >>= 1;
        goto add;
    }
    goto count;
}

static __attribute__((noipa)) int swaps_order(int a, int b, int rounds)
{
    int spare;
    if (a >= b)
        goto count;
swap:
    spare = a;
    a = b;
    b = spare;
count:
    if (rounds--)
        goto swap;
    return a < b;
}

int main(void)
{
    if (skips_test(9, 1) != 1 || skips_test(9, 0) || skips_test(2, 1) || skips_count(0, 1) ||
        !skips_count(1, 1) || !skips_count(3, 0) || swaps_order(1, 2, 0) || !swaps_order(1, 2, 1) ||
        !swaps_order(2, 1, 1))
        abort();
    return 0;
}
