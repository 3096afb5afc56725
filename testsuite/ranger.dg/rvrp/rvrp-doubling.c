/* A capacity that doubles is a power of two times its first value. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

TEST void round_up(unsigned need)
{
    if (need > 1000)
        return;
    unsigned capacity = 1;
    while (capacity < need)
        capacity <<= 1;
    DEAD(capacity > 1024);
    DEAD(capacity & (capacity - 1));
    use(capacity);
    DEAD(capacity == 96);
    LIVE(capacity == 1024);
}

TEST void from_empty(size_t need)
{
    if (need > 5000)
        return;
    size_t capacity = 0;
    while (capacity < need)
        capacity = capacity ? 2 * capacity : 12;
    DEAD(capacity > 6144);
    LIVE(capacity == 6144);
    LIVE(capacity & (capacity - 1));
}

TEST void now_and_then(unsigned when)
{
    unsigned capacity = 4;
    for (int i = 0; i < 20; i++) {
        use(capacity);
        if (when >> i & 1)
            capacity *= 2;
    }
    DEAD(capacity > 4U << 20);
    LIVE(capacity == 4U << 20);
}

TEST void append(int count)
{
    size_t capacity = 8, length = 0;
    for (int i = 0; i < count && length < 5000; i++, length++) {
        if (length == capacity)
            capacity *= 2;
        DEAD(length >= capacity);
        LIVE(length + 1 == capacity);
    }
}

TEST void wrapping(int rounds)
{
    unsigned value = 3;
    while (rounds--)
        use(value *= 2);
    LIVE(value == 1U << 31);
    LIVE(value == 0);
}

TEST void from_top_bit(int rounds)
{

    int seen = 0x80000001;
    while (rounds--) {
        LIVE(seen < 0);
        seen = (unsigned)seen * 2;
    }
}

int main(void)
{
    for (unsigned n = 0; n < 5100; n += 17) {
        round_up(n);
        from_empty(n);
    }
    for (int n = 0; n < 40; n++) {
        now_and_then(-n);
        append(n);
        wrapping(n);
        from_top_bit(n);
    }
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized } } */
