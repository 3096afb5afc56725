/* The loops that GCC splits off two functions, and merges, do not share a bound. */
/* { dg-do run } */
/* { dg-options "-O3" } */
short queue[256];

#define CLEAR(name, is_refused)                                                                    \
    void name(unsigned length)                                                                     \
    {                                                                                              \
        if (__builtin_expect(is_refused, 1))                                                       \
            return;                                                                                \
        for (unsigned at = 0; at != length; at++)                                                  \
            queue[at] = at ^ 0x55;                                                                 \
    }

CLEAR(mark_header, length >= 4)
CLEAR(mark_packet, length >= 40)

int main(void)
{
    for (volatile unsigned length = 0; length < 3; length++)
        mark_header(length);
    mark_header(queue[0] & 3);
    mark_packet(33);
    return queue[32] != (32 ^ 0x55);
}
