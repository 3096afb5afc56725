/* Enums hold more than their enumerators; bit-fields and vectors wrap in their own way. */
/* { dg-do run } */
/* { dg-options "-O2 -Wno-psabi" } */
/* { dg-verify } */
#include <stdlib.h>

enum colour { RED, GREEN, BLUE };
struct packed {
    unsigned three : 3;
    signed one : 1;
    unsigned long long forty : 40;
};
typedef int pair __attribute__((vector_size(8)));

static __attribute__((noipa)) int is_beyond(enum colour c)
{
    return c > BLUE;
}

static __attribute__((noipa)) int wraps(struct packed p)
{
    if (p.three < 6 || p.forty < 1ULL << 39)
        return -1;
    p.three += 2;
    p.forty += 1ULL << 39;
    p.one = -p.one;
    return (p.three < 2) + 2 * (p.forty < 5) + 4 * (p.one < 0);
}

static __attribute__((noipa)) int compares(pair a, pair b)
{
    pair mask = a < b;
    return mask[0] < 0;
}

int main(void)
{
    if (!is_beyond((enum colour)9) || wraps((struct packed){7, -1, (1ULL << 39) + 1}) != 7 ||
        !compares((pair){1, 2}, (pair){2, 2}))
        abort();
    return 0;
}
