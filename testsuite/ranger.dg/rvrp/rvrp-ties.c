/* Values that one switch sets stay tied together, in PHIs or in tables. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

#define CASE(label, x, y)                                                                          \
    case label:                                                                                    \
        a = x, b = y;                                                                              \
        break

TEST void area(int shape)
{
    int a, b;
    switch (shape) {
        CASE(0, 1, 8);
        CASE(1, 2, 4);
        CASE(20, 4, 2);
        CASE(700, 7, 1);
    default:
        return;
    }
    use(a);
    DEAD(a * b > 8);
    LIVE(a * b < 8);
}

TEST void with_default(int kind)
{
    int a = 16, b = 16;
    switch (kind) {
        CASE(1, 1, 1);
        CASE(2, 6, 2);
        CASE(3, 12, 4);
        CASE(4, 24, 8);
    }
    use(a);
    DEAD(a % b);
    DEAD(a < b);
    LIVE(a / b == 3);
}

TEST void under_flag(int kind)
{
    int a, b;
    switch (kind) {
        CASE(0, 0, 1);
        CASE(1, 1, 2);
        CASE(2, 0, 4);
        CASE(3, 1, 8);
        CASE(4, 0, 16);
    default:
        return;
    }
    use(b);
    if (a) {
        use(0);
        DEAD(b > 8);
        LIVE(b == 8);
    }
}

TEST void in_loop(int kind)
{
    int a = 1, b = 16;
    switch (kind) {
        CASE(0, 16, 1);
        CASE(1, 8, 2);
        CASE(2, 4, 4);
        CASE(3, 2, 8);
    }
    for (int i = 0; i < a; i++) {
        use(i);
        DEAD(i * b > 15);
        LIVE(i * b == 15);
    }
}

/* A value from the round before belongs to another case. */
TEST void across_rounds(const int *kinds, int count)
{
    int a = 8, b = 1;
    for (int i = 0; i < count; i++) {
        int earlier = a;
        switch (kinds[i]) {
            CASE(0, 1, 8);
            CASE(1, 2, 4);
            CASE(2, 4, 2);
        default:
            a = 8, b = 1;
        }
        use(b);
        DEAD(a * b != 8);
        LIVE(earlier * b != 8);
    }
}

int main(void)
{
    for (int kind = -2; kind < 800; kind++) {
        area(kind);
        with_default(kind);
        under_flag(kind);
        in_loop(kind);
    }
    across_rounds((int[]){0, 2, 1, 9}, 4);
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
