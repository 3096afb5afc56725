/* A fault that both GCC and the pass find is reported once. */
/* { dg-options "-O3 -Wall" } */
#include <string.h>

char bytes[4];

void constant(int value)
{
    bytes[4] = value; /* { dg-warning "array subscript 4" } */
}

void copy(const char *from)
{
    memcpy(bytes, from, 7); /* { dg-warning "memcpy" } */
}

void unrolled(const char *from)
{
    for (int i = 0; i < 7; i++)
        bytes[i] = from[2 * i]; /* { dg-warning "array subscript 6" } */
}

/* Only GCC finds this one, in two of its copies. */
void doubling(const char *from)
{
    for (int i = 1; i < 16; i *= 2)
        bytes[i] = from[i]; /* { dg-warning "writing 1 byte|array subscript" } */
}

/* { dg-final { scan-messages-times "warning:" 4 } } */
