/* Two loads have one address only if the first does not overflow, and that one is never made. */
/* { dg-do run { target lp64 } } */
/* { dg-options "-O2" } */
#include "slice.h"

struct image {
    long unused;
    unsigned char widths[];
};

int out[100];

KERNEL void fill(const struct image *image, int y, int w, long n)
{
    for (long i = 0; i < n; i++) {
        if (out[i]) {
            if (i >= image->widths[y * w])
                __builtin_abort();
            out[i] = 5;
        }
        if (i >= image->widths[(long)y * w])
            panic(i);
        out[i] += 7;
    }
}

int main(void)
{
    static _Alignas(long) unsigned char widths[] = {3};
    /* The image need not exist, but for the one byte. */
    const __UINTPTR_TYPE__ start = (__UINTPTR_TYPE__)widths - (1L << 32) - sizeof(long);
    FAILS_AT(3, fill((const struct image *)start, 1 << 16, 1 << 16, 50));
    return 0;
}
