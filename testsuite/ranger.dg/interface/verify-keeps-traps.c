/* A program that traps still does, after the same output, with the plugin and under verify. */
/* { dg-do run } */
/* { dg-expect-trap } */
/* { dg-verify } */
/* { dg-output "^012$" } */
#include <stdio.h>

volatile int count = 5;

int main(void)
{
    for (int i = 0; i < count; i++) {
        if (i * i > 4)
            __builtin_trap();
        fprintf(stderr, "%d", i);
    }
    return 0;
}
