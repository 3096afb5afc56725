/* An addition that overflows still traps on a path that decides the test of its result. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -ftrapv" } */
/* { dg-without-gcc-threads } */
/* { dg-expect-trap } */
#include <limits.h>

static __attribute__((noipa)) void note(void)
{
}

static __attribute__((noipa)) int is_negative(int x, int y)
{
    if (x > 100 && y > 100)
        note();
    if (x + y < 0)
        note();
    return 0;
}

int main(void)
{
    return is_negative(INT_MAX, 101);
}

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: a trap might be lost} ranger-thread } } */
