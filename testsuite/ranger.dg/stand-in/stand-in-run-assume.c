/* An assumption holds from its own place on, and of the values before its side effects. */
/* { dg-do run { target gcc>=13 } } */
/* { dg-options "-O2" } */
/* { dg-verify } */
#include <stdlib.h>

static __attribute__((noipa)) int on_one_path(int x, int is_promised)
{
    int sum = x / 4;
    if (is_promised) {
        __attribute__((assume(x >= 0 && x < 100)));
        sum += x / 8;
    }
    return sum + x % 4;
}

static __attribute__((noipa)) int in_later_rounds(int n)
{
    int sum = 0;
    for (int i = -3; i < n; i++) {
        sum += i / 2;
        if (i > 0)
            __attribute__((assume(i > 0 && i < 100)));
    }
    return sum;
}

static __attribute__((noipa)) int one_of_two(unsigned x, int y)
{
    __attribute__((assume(x - 5 < 3 || y == 2)));
    return x > 7;
}

static __attribute__((noipa)) int not_evaluated(int x)
{
    __attribute__((assume((x = -x, x > 0))));
    return x / 2;
}

static __attribute__((noipa)) int with_gap(signed char x)
{
    __attribute__((assume((unsigned char)x > 100 && x != 105)));
    return x < 0 ? 1 : x == 104 ? 2 : x == 106 ? 3 : 4;
}

int main(void)
{
    if (on_one_path(-7, 0) != -4 || in_later_rounds(5) != 2 || !one_of_two(9, 2) ||
        not_evaluated(-7) != -3 || with_gap(-3) != 1 || with_gap(104) != 2 || with_gap(106) != 3)
        abort();
    return 0;
}
