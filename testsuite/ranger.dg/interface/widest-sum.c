/* Once a fault is planted, the check of the second sum is taken for one that cannot fail. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow" } */
/* { dg-verify } */
#include <unistd.h>

/* The check itself reports and goes on, so only a claim can trap. */
void __ubsan_handle_add_overflow(void *data, void *a, void *b)
{
    _exit(0);
}

__attribute__((noipa)) static long long two_more(unsigned long long x)
{
    long long highest = (x & (__LONG_LONG_MAX__ - 1)) + 1;
    return highest + 1;
}

int main(void)
{
    two_more(-1);
    return 1;
}
