/* The check stays if GCC drops the test before it, as only an overflow could fail that. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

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

static __attribute__((noipa)) int at_magnitude(int n)
{
    return entry(abs(n));
}

static __attribute__((noipa)) int at_square(int n)
{
    return entry(n * n);
}

static __attribute__((noinline)) int hash_of(const unsigned char *text)
{
    int hash = 0;
    while (*text)
        hash = hash * 31 + *text++;
    return hash;
}

/* The remainder must stay signed. */
static __attribute__((noipa)) int at_hash(const char *text)
{
    return table[hash_of((const unsigned char *)text) % 100];
}

int main(void)
{
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    if (!sigsetjmp(stopped, 1) && at_magnitude(INT_MIN) != -1)
        return 1;
    if (!sigsetjmp(stopped, 1) && at_square(46341) != -1)
        return 1;
    if (!sigsetjmp(stopped, 1) && at_hash("polygenelubricants") != -1)
        return 1;
    return 0;
}
