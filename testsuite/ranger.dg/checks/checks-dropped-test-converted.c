/* The check stays if GCC drops the test before it, as it takes a square to convert to no negative
   number. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds -fsanitize-undefined-trap-on-error" } */
#include <setjmp.h>
#include <signal.h>

int table[100];
static sigjmp_buf stopped;

static void on_trap(int number)
{
    siglongjmp(stopped, number);
}

/* Once this is inlined, GCC may drop its first test. */
static int entry(int index)
{
    if (index < 0)
        return -1;
    if (index >= 100)
        return -2;
    return table[index];
}

static double square(double x)
{
    return x * x;
}

static __attribute__((noipa)) int at_square(double x)
{
    return entry((int)square(x));
}

int main(void)
{
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    if (!sigsetjmp(stopped, 1) && at_square(1e9) != -1)
        return 1;
    return 0;
}
