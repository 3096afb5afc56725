/* Without a check of the arithmetic, that of the index is what stops an overflow. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>

int table[10];
static sigjmp_buf stopped;

static void on_trap(int number)
{
    siglongjmp(stopped, number);
}

static __attribute__((noipa)) int at_sum(int base, int offset)
{
    if (base < 0 || offset < 0)
        return 0;
    int index = base + offset;
    return index < 10 ? table[index] : 0;
}

static __attribute__((noinline)) int sum_of(int base, int offset)
{
    return base < 0 || offset < 0 ? 0 : base + offset;
}

static __attribute__((noipa)) int at_returned_sum(int base, int offset)
{
    int index = sum_of(base, offset);
    return index < 10 ? table[index] : 0;
}

static __attribute__((noipa)) int from_sum(int base, int offset)
{
    int total = 0;
    if (base < 0 || offset < 0)
        return 0;
    for (int index = base + offset; index < 10; index++)
        total += table[index];
    return total;
}

static int traps(int (*read)(int, int))
{
    if (sigsetjmp(stopped, 1))
        return 1;
    read(INT_MAX, INT_MAX - 2);
    return 0;
}

int main(void)
{
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    return !(traps(at_sum) && traps(at_returned_sum) && traps(from_sum));
}
