/* Once a switch no longer enters the outer cycle, that goes round by the inner loop's header, and
   more often than the inner loop's bound. */
/* { dg-do run } */
/* { dg-options "-O3" } */
#include <stdlib.h>

int table[4] = {1, 2, 3, 4};
volatile int seen, length = 3, rounds = 20;
static unsigned mode;

__attribute__((noinline)) void set_mode(unsigned value)
{
    mode = value % 3;
}

__attribute__((noipa)) int sum_rows(void)
{
    int i = 0, sum = 0;
    switch (mode) {
    case 0:
        seen = 5;
        break;
    case 1:
        seen = 7;
        return 1;
    case 9:
        goto next_row;
    default:
        return 2;
    }
add:
    sum += table[i++];
    if (i < length)
        goto add;
next_row:
    i = 0;
    if (--rounds)
        goto add;
    return sum;
}

int main(void)
{
    set_mode(0);
    if (sum_rows() != 120)
        abort();
    return 0;
}
