/* The sum is held in place, so the product before it must not sink past it. */
/* { dg-do run } */
/* { dg-options "-Os -fsanitize=signed-integer-overflow -fno-sanitize-recover=all" } */
#include <stdlib.h>

volatile int fuel = 60;
unsigned char bytes[16] = {255, 255};

void __ubsan_handle_mul_overflow_abort(void *site, void *a, void *b)
{
    _Exit(0);
}

void __ubsan_handle_add_overflow_abort(void *site, void *a, void *b)
{
    _Exit(1);
}

__attribute__((noipa)) unsigned hash(int x, int total, unsigned n)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < n; i++) {
        sum = sum * 3 + bytes[i & 15] * x;
        total += bytes[n & 15];
        if (!fuel)
            return 0;
    }
    return sum ^ total;
}

int main(void)
{
    hash(1 << 30, __INT_MAX__, 17);
    return 2;
}
