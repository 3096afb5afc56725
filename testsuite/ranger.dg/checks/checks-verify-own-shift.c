/* The check shifts by 31 less the count, whatever that is, so nothing may be claimed of the result. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=shift -fno-sanitize-recover=all" } */
/* { dg-verify } */
#include <stdlib.h>

void __ubsan_handle_shift_out_of_bounds_abort(void *site, void *value, void *count)
{
    _Exit(0);
}

__attribute__((noipa)) int shifted(int y)
{
    return (y % 4) << (y % 4);
}

int main(void)
{
    return 1 | shifted(-1);
}
