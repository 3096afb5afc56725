/* Each function keeps its own flags, through inlining and in the link step of LTO too. */
/* { dg-do run } */
/* { dg-options "-O2 -flto -flto-partition=max" } */
/* { dg-verify } */
/* { dg-prune-output "serial compilation|-flto" } */
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

#define WITH(...) static __attribute__((optimize(__VA_ARGS__)))

WITH("wrapv") int next(int x)
{
    return x > 0 ? x + 1 : 1;
}

WITH("wrapv") int rounds_to_wrap(int from)
{
    int rounds = 0;
    for (int i = from; i > 0; i++)
        rounds++;
    return rounds;
}

WITH("wrapv-pointer") int wraps_below(char *p, size_t n)
{
    return n > 0 && n < 100 && p + n < p;
}

WITH("no-delete-null-pointer-checks") int steps_to_null(char *p, intptr_t n)
{
    return p && !(p + n);
}

WITH("no-strict-aliasing") int is_overwritten(int *whole, short *half)
{
    *whole = 0;
    *half = 2;
    return *whole != 0;
}

WITH("fast-math") __attribute__((noinline)) double squared(double x)
{
    return x * x;
}

/* No pass of the plugin's looks at these two, but their stores and calls still count. */
static int level;
static __attribute__((noinline)) int is_large(int x)
{
    return x > 5;
}

WITH("O0") void raise_level(void)
{
    level = 9;
}

WITH("Og") int passes_large(void)
{
    return is_large(9);
}

volatile int largest = INT_MAX;
volatile intptr_t eight = 8;
int cell;
short *volatile half_of_cell = (short *)&cell;

int main(void)
{
    const intptr_t n = eight;
    if (next(largest) >= 0 || rounds_to_wrap(largest - 3) != 4 || !wraps_below((char *)-n, n + 1) ||
        !steps_to_null((char *)n, -n) || !is_overwritten(&cell, half_of_cell) || squared(n) != 64)
        abort();
    level = n & 1;
    raise_level();
    if (level <= 5 || is_large(n & 1) || !passes_large())
        abort();
    return 0;
}
