/* A region's test lets through each value that fits, and the copy traps on the others. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-verify } */
#include "stops.h"

static unsigned char table[20];

KERNEL unsigned shifts(unsigned word, int count)
{
    return (word >> count) ^ (word << (count + 1)) ^ (word >> (count + 2)) ^ (7u << (count + 3));
}

KERNEL unsigned indices(int at)
{
    return table[at - 1] ^ table[at] ^ table[at + 1] ^ table[at + 2] ^ table[at + 4];
}

#define BUTTERFLY(name, attributes)                                                                \
    attributes void name(int *out, int a, int b, int is_odd)                                       \
    {                                                                                              \
        out[0] = 3 * a + b;                                                                        \
        out[1] = 5 * a - b;                                                                        \
        out[2] = a + 7 * b;                                                                        \
        if (is_odd)                                                                                \
            out[3] = -15 * a - 17 * b;                                                             \
        out[4] = 9 * a - 11 * b;                                                                   \
    }
BUTTERFLY(butterfly, KERNEL)
BUTTERFLY(exact_butterfly, HARNESS)

HARNESS static void compare(int a, int b, int is_odd)
{
    static int ours[5], theirs[5];
    ours[3] = theirs[3] = 0;
    int stops = STOPS(exact_butterfly(theirs, a, b, is_odd));
    EXPECT(STOPS(butterfly(ours, a, b, is_odd)) == stops);
    EXPECT(stops || !memcmp(ours, theirs, sizeof ours));
}

HARNESS int main(void)
{
    set_up();
    for (int value = -40; value < 40; value++) {
        table[value & 15] = value;
        EXPECT(STOPS(shifts(1, value)) == (value < 0 || value > 28));
        EXPECT(STOPS(indices(value)) == (value < 1 || value > 15));
    }
    EXPECT(STOPS(shifts(1, INT_MAX)) && STOPS(indices(INT_MIN)));
    for (int bits = 23; bits < 31; bits++)
        for (int signs = 0; signs < 8; signs++)
            for (int a = (1 << bits) - 1; a <= (1 << bits) + 1; a++)
                for (int b = (1 << bits) - 1; b <= (1 << bits) + 1; b++)
                    compare(signs & 1 ? -a : a, signs & 2 ? -b : b, signs & 4);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: region guarded} 3 ranger-values } } */
/* { dg-final { scan-tree-dump {Guard needs count_\d+\(D\) in \[0, 28\]} ranger-values } } */
/* { dg-final { scan-tree-dump {Guard needs at_\d+\(D\) in \[1, 15\]} ranger-values } } */
