/* A counter that runs up to a limit with `!=` cannot step over it, if their low bits agree. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

typedef struct triple {
    int a, b, c;
} triple;

/* The type of a limit does not tell that the last element is whole. */
TEST void records(const triple *first, const triple *last)
{
    if (first > last)
        return;
    for (const triple *at = first; at != last; at++) {
        if (at + 1 > last) {
            LIVE(1);
            return;
        }
        use(at->b);
    }
}

TEST void words(const int *first, const int *last, int most)
{
    if (first > last)
        return;
    for (const int *at = first; at != last && most--; at++)
        LIVE(at > last);
}

TEST void by_words(unsigned size)
{
    if (size & 3)
        return;
    for (unsigned i = 0; i != size; i += 4) {
        DEAD(i + 4 > size);
        LIVE(i + 5 > size);
    }
}

/* A step of two elements, or a limit of another type, may miss. */
TEST void in_pairs(const int *first, const int *last, int most)
{
    if (first > last)
        return;
    for (const int *at = first; at != last && most--; at += 2)
        LIVE(at > last);
}

TEST void to_byte(const int *first, const char *last, int most)
{
    if ((const char *)first > last)
        return;
    for (const int *at = first; (const char *)at != last && most--; at++)
        LIVE((const char *)at > last);
}

int main(void)
{
    static triple triples[4];
    int numbers[8] = {1, 2, 3, 4};
    records(triples, (const triple *)((const char *)triples + 28));
    words(numbers, (const int *)((const char *)numbers + 6), 3);
    by_words(16);
    in_pairs(numbers, numbers + 3, 3);
    to_byte(numbers, (char *)numbers + 6, 3);
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
