/* An array of length 0 or 1, or of none, reaches the members that follow it. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>

#define KEPT __attribute__((noinline))
#define PACKET(length)                                                                             \
    struct {                                                                                       \
        struct {                                                                                   \
            int size, data[length];                                                                \
        } header;                                                                                  \
        int room[2], last;                                                                         \
    }

static PACKET() flexible;
static PACKET(0) empty;
static PACKET(1) single;
volatile int two = 2;

KEPT void set_last(int value)
{
    flexible.last = empty.last = single.last = value & 3;
}

KEPT void set_data(int i)
{
    flexible.header.data[i] = empty.header.data[i] = single.header.data[i + 1] = 99;
}

KEPT int count_large(void)
{
    return (flexible.last > 3) + (empty.last > 3) + (single.last > 3);
}

int main(void)
{
    set_last(two);
    set_data(two);
    if (count_large() != 3)
        abort();
    return 0;
}
