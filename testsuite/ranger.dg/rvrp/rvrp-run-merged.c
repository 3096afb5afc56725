/* Functions that GCC merges or splits do not inherit each other's ranges. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
#include <stdlib.h>

static __attribute__((noipa)) int seen(int x)
{
    return x;
}

static __attribute__((noinline)) int left(int x)
{
    return seen(x) + (x > 9 ? seen(100) : 0);
}

static __attribute__((noinline)) int right(int x)
{
    return seen(x) + (x > 9 ? seen(100) : 0);
}

#define SPLIT(name, guard)                                                                         \
    static inline int name(unsigned x)                                                             \
    {                                                                                              \
        if (guard)                                                                                 \
            return 0;                                                                              \
        unsigned wide = x * 3;                                                                     \
        for (int i = 0; i < seen(2); i++)                                                          \
            seen(seen(seen(seen(seen(seen(seen(seen(i))))))));                                     \
        return seen(1) * (int)(wide / 7);                                                          \
    }

SPLIT(small, x > 9)
SPLIT(large, x < 1000)

__attribute__((noipa)) int both(unsigned x)
{
    return small(x) + large(x) + small(x + 1) + large(x + 1);
}

int main(void)
{
    if (left(seen(3) & 7) != 3 || right(seen(50) | 32) != 150 || both(7) != 6 ||
        both(7000000) != 6000000)
        abort();
    return 0;
}
