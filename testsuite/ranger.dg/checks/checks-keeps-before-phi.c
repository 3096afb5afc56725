/* Once the outer loop is known to run once, no PHI stops GCC from sinking the subtraction's check
   past the inner loop, and so past its call. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
#include <stdlib.h>

static volatile unsigned short fuel = 3;
static volatile int sink;

static __attribute__((noipa)) void too_late(void)
{
    exit(0);
}

__attribute__((noipa)) void f(int x, int y, int n)
{
    int total = -__INT_MAX__ + 300, rounds = y & 3;
    for (int round = 0; round < rounds && round < 1; round++) {
        total += x & 7;
        if (round != n) {
            total -= y;
            for (unsigned i = x; i < y; i += 2) {
                if (!--fuel) {
                    too_late();
                    return;
                }
            }
        }
    }
    sink = total;
}

int main(void)
{
    f(17, 65535, 7);
    return 0;
}
