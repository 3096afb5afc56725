/* An attribute takes the check of the arithmetic away, also where its function is inlined. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>

#define EXEMPT __attribute__((no_sanitize("signed-integer-overflow")))

int table[10];
static sigjmp_buf stopped;

static void on_trap(int number)
{
    siglongjmp(stopped, number);
}

static EXEMPT __attribute__((noipa)) int at_sum(int base, int offset)
{
    if (base < 0 || offset < 0)
        return 0;
    int index = base + offset;
    return index < 10 ? table[index] : 0;
}

static inline EXEMPT __attribute__((always_inline)) int sum_of(int base, int offset)
{
    return base < 0 || offset < 0 ? 0 : base + offset;
}

static __attribute__((noipa)) int at_inlined_sum(int base, int offset)
{
    int index = sum_of(base, offset);
    return index < 10 ? table[index] : 0;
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
    return !traps(at_sum) + 2 * !traps(at_inlined_sum);
}
