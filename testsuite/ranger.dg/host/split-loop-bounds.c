/* The loops that GCC splits off two functions, and merges, do not share a bound. */
/* { dg-do run } */
/* { dg-options "-O2" } */
short queue[256];

#define CLEAR(name, is_refused)                                                                    \
    void name(int length)                                                                     \
    {                                                                                              \
        if (__builtin_expect(is_refused, 1))                                                       \
            return;                                                                                \
        for (int at = 0; at < length; at++)                                                  \
            queue[at] = at ^ 0x55;                                                                 \
    }

CLEAR(mark_header, length >= 4)
CLEAR(mark_packet, length >= 12)

int main(void)
{
    mark_header(1);
    mark_header(3);
    mark_header(2);
    mark_packet(11);
    return queue[10] != (10 ^ 0x55);
}
