/* An assumption says nothing of the runs that stop before it. */
/* { dg-do run } */
#include <stdlib.h>

static __attribute__((noipa)) void leave_if(int is_large)
{
    if (is_large)
        exit(0);
}

static __attribute__((noipa)) int checked_first(int x)
{
    leave_if(x > 100);
    if (x > 100)
        __builtin_unreachable();
    return x;
}

int main(void)
{
    checked_first(500);
    return 1;
}
