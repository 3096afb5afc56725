/* A merged function does not get its twin's list of the memory that it writes. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "twins.h"

struct row {
    unsigned cells[600];
};

#undef FUNCTION
#define FUNCTION(name, hint, ...)                                                                  \
    static __attribute__((noinline)) unsigned name(unsigned x, unsigned y, row *to = new row)      \
    {                                                                                              \
        hint;                                                                                      \
        __VA_ARGS__                                                                                \
    }

#define BODY(factor) return to->cells[x * factor] = 1;
TWINS(BODY)

int main()
{
    zero = bounded_first(zero, zero) * bounded_last(zero, zero) * zero;
    row mine = {};
    free_last(hundred, zero, &mine);
    free_first(hundred, zero, &mine);
    if (!mine.cells[300] || !mine.cells[500])
        __builtin_abort();
    return 0;
}
