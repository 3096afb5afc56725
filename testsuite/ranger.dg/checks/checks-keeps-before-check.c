/* An overflow check fails before the check after it, although only that one's far side needs it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
#include <stdlib.h>

int cells[8];

static __attribute__((noipa, noreturn)) void panic(void)
{
    exit(0);
}

__attribute__((noipa)) void put(int a, int b, unsigned i)
{
    int product = a * b;
    if (i >= 8)
        panic();
    cells[i] = product;
}

int main(void)
{
    put(__INT_MAX__, 2, 8);
    return 0;
}
