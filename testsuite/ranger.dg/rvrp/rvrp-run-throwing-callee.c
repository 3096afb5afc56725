/* A division that may throw stays, although the caller could do without its result. */
/* { dg-do run { target x86_64-*-* gcc<=13 } } */
/* { dg-options "-O2" } */
#include <signal.h>
#include <stdlib.h>

static __attribute__((noinline, optimize("non-call-exceptions"))) int
ratio(unsigned char total, unsigned char parts)
{
    return total / parts;
}

static void succeed(int number)
{
    _Exit(0);
}

int main(void)
{
    static volatile unsigned char total = 9, parts;
    signal(SIGFPE, succeed);
    return ratio(total, parts) > 255 ? 2 : 1;
}
