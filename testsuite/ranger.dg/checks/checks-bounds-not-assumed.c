/* The size of an array bounds a loop over it only if the check is taken to pass. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
/* { dg-output "the first passed" } */
#include <stdio.h>

struct {
    int values[8], after;
} table;

static __attribute__((noipa)) void fill(int count)
{
    for (int i = 0; i < count; i++)
        table.values[i] = i;
}

int main(void)
{
    fill(8);
    puts("the first passed");
    fflush(stdout);
    fill(9);
    return 0;
}
