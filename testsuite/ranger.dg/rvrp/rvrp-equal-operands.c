/* Operators on operands that a condition has found equal. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

TEST void tested_later(unsigned a, unsigned b)
{
    unsigned difference = a - b, changes = a ^ b;
    use(difference + changes);
    if (a >= b) {
        LIVE(difference);
        if (a > b)
            return;
        use(0);
        DEAD(difference);
        DEAD(changes);
    }
}

TEST void quotient(int a, int b)
{
    if (a < b || !b)
        return;
    LIVE(a / b != 1);
    if (a > b)
        return;
    use(a);
    DEAD(a / b != 1);
    DEAD(a % b);
}

TEST void square(int a, int b)
{
    LIVE(a * b < 0);
    use(a);
    if (a == b)
        DEAD(a * b < 0);
}

TEST void computed_alike(unsigned a, unsigned b, unsigned c)
{
    unsigned x = (a * c) >> 3, y = (c * b) >> 3, z = (b * c) >> 2;
    use(x + y + z);
    if (a != b)
        return;
    DEAD(x != y);
    LIVE(x != z);
}

TEST void from_difference(unsigned a, unsigned b)
{
    unsigned difference = a - b;
    use(difference);
    if (difference <= 1)
        LIVE(a > b);
    if (difference)
        return;
    use(a);
    DEAD(a > b);
}

TEST void distance(const int *first, const int *last)
{
    if ((size_t)(last - first) < 2)
        return;
    use(0);
    DEAD(last - 1 == first);
    LIVE(last - 2 == first);
}

int main(void)
{
    static int numbers[8];
    for (int a = -3; a < 5; a++) {
        for (int b = -3; b < 5; b++) {
            tested_later(a, b);
            quotient(a, b);
            square(a, b);
            computed_alike(a, b, 9);
            from_difference(a, b);
            distance(numbers + 3 + a, numbers + 3 + b);
        }
    }
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
