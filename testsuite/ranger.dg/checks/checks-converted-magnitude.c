/* A magnitude that does not fit converts to a negative index, although GCC says that it cannot. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-lm" } */
#include <math.h>
#include <setjmp.h>
#include <signal.h>

int table[10];
static sigjmp_buf trapped;

#define READER(name, index)                                                                        \
    static __attribute__((noipa)) int name(double x)                                               \
    {                                                                                              \
        long n = index;                                                                            \
        return n < 10 ? table[n] : -1;                                                             \
    }

READER(nearest, lrint(fabs(x)))
READER(rounded, lround(x * x))
READER(cast, (int)fabs(x))
READER(floored, (long)floor(hypot(x, 1)))
READER(derived, (int)(x * x) + 1L)

static __attribute__((noinline)) int entry(int n)
{
    return n < 10 ? table[n] : -1;
}

static __attribute__((noipa)) int passed_on(double x)
{
    return entry((int)fabs(x));
}

static void on_trap(int number)
{
    siglongjmp(trapped, number);
}

int main(void)
{
    int (*const readers[])(double) = {nearest, rounded, cast, floored, derived, passed_on};
    for (volatile unsigned i = 0; i < sizeof readers / sizeof *readers; i++) {
        signal(SIGILL, SIG_DFL);
        if (readers[i](2) != 0 || readers[i](20) != -1)
            return 1;
        signal(SIGILL, on_trap);
        /* GCC may compare the index as unsigned, and then it is not used. */
        if (!sigsetjmp(trapped, 1) && readers[i](1e30) != -1)
            return 1;
    }
    return 0;
}
