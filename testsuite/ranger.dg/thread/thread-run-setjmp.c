/* A flag that is live across setjmp keeps its meaning. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* Without a check, a function that calls setjmp is left to GCC. */
/* { dg-additional-options "-fsanitize=shift -fsanitize-undefined-trap-on-error" } */
/* { dg-without-gcc-threads } */
/* { dg-verify } */
#include <setjmp.h>

static jmp_buf place;
static int calls;

static __attribute__((noipa)) void step(int leaves)
{
    calls++;
    if (leaves)
        longjmp(place, 1);
}

static __attribute__((noipa)) int guarded(int x)
{
    int is_large = 0;
    if (x > 5) {
        step(0);
        is_large = 1;
    }
    if (setjmp(place))
        return is_large ? 10 : 20;
    step(x & 1);
    return is_large ? 1 : 2;
}

int main(void)
{
    if (guarded(7) != 10 || guarded(3) != 20 || guarded(8) != 1 || guarded(2) != 2 || calls != 6)
        __builtin_abort();
}
