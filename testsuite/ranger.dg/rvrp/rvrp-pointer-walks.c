/* A pointer that runs up to a limit with `!=` cannot step over it. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

typedef struct triple {
    int a, b, c;
} triple;

TEST void downwards(const long *first, const long *last)
{
    if (first > last)
        return;
    while (last != first) {
        use(*--last);
        DEAD(last < first);
        LIVE(last == first);
    }
}

TEST void records(const triple *first, const triple *last)
{
    if (first > last)
        return;
    for (const triple *at = first; at != last; at++) {
        use(at->b);
        DEAD(at + 1 > last);
        LIVE(at + 2 > last);
    }
}

TEST void search(const int *first, const int *last, int key)
{
    if (first > last)
        return;
    const int *at = first;
    while (at != last && *at != key)
        at++;
    DEAD(at > last);
    LIVE(at >= last);
}

TEST void compact(int *first, int *last)
{
    if (first > last)
        return;
    for (int *at = first, *out = first; at != last; at++) {
        if (!*at)
            continue;
        DEAD(out >= last);
        LIVE(out + 1 >= last);
        *out++ = *at;
    }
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
    static long longs[4];
    static triple triples[4];
    int numbers[8] = {1, 2, 3, 4};
    downwards(longs, longs + 4);
    records(triples, triples + 4);
    search(numbers, numbers + 4, 9);
    compact(numbers, numbers + 4);
    by_words(16);
    in_pairs(numbers, numbers + 3, 3);
    to_byte(numbers, (char *)numbers + 6, 3);
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
