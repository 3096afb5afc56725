/* _FORTIFY_SOURCE=3 computes the space that is left in each iteration.  One guard stands for that. */
/* { dg-do run { target gcc>=12 } } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

#define COPY(to, from, length)                                                                     \
    __builtin___memcpy_chk(to, from, length, __builtin_dynamic_object_size(to, 0))

static char room[64];
static const char source[128] = "0123456789";

static __attribute__((noipa, alloc_size(1))) char *allocate(size_t size)
{
    __builtin_memset(room, 0, sizeof room);
    return room;
}

KERNEL void *__memcpy_chk(void *to, const void *from, size_t length, size_t space)
{
    if (length > space)
        panic((char *)to - room);
    for (size_t i = 0; i < length; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

KERNEL void by_index(size_t size, size_t n)
{
    char *to = allocate(size);
    for (size_t i = 0; i < n; i++)
        COPY(to + 8 * i, source + 16 * i, 8);
}

KERNEL void by_pointer(size_t size, int n)
{
    char *to = allocate(size);
    for (int i = 0; i < n; i++, to += 4)
        COPY(to, source + 8 * i, 4);
}

int main(void)
{
    PASSES(by_index(32, 4));
    FAILS_AT(24, by_index(31, 4));
    EXPECT(room[7] == '7');
    PASSES(by_pointer(32, 8));
    FAILS_AT(28, by_pointer(31, 8));
    FAILS_AT(0, by_pointer(0, 1));
    EXPECT(!room[0]);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: 1 of 1 checks} 2 ranger-loops { target lp64 } } } */
