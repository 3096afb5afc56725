/* One value is computed in two places, and is small in only one of them.  PRE simplifies a use
   of either by that range. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>

#define OPAQUE __attribute__((noipa))

static const unsigned limits[4] = {1, 2, 2, 1};
volatile unsigned sink, other_sink;

OPAQUE unsigned before_join(unsigned a, unsigned k, unsigned mask)
{
    if (a < limits[k & 3]) {
        sink = a * 3;
    } else {
        mask = 7;
        sink = other_sink;
    }
    return a * 3 & mask;
}

#define AFTER_JOIN(name, value)                                                                    \
    OPAQUE unsigned name(unsigned a, unsigned k, unsigned wanted, const unsigned *flip)            \
    {                                                                                              \
        if (k & 4)                                                                                 \
            wanted = 101, sink = 1;                                                                \
        else                                                                                       \
            sink = other_sink;                                                                     \
        if (a < limits[k & 3]) {                                                                   \
            sink = 2;                                                                              \
            sink = (value) == wanted;                                                              \
            return 0;                                                                              \
        }                                                                                          \
        other_sink = 3;                                                                            \
        other_sink = (value) == wanted;                                                            \
        return other_sink;                                                                         \
    }

AFTER_JOIN(after_join, a ^ 1)
AFTER_JOIN(after_load, a ^ (*flip & 1))

int main(void)
{
    const unsigned one = 1;
    if (before_join(100, 1, 0) != 4 || after_join(100, 5, 0, 0) != 1 ||
        after_load(100, 5, 0, &one) != 1)
        abort();
    return 0;
}
