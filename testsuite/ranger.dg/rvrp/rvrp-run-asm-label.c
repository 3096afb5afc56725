/* An asm label gives a static variable or function a second declaration. */
/* { dg-do run { target *-*-linux* } } */
/* { dg-options "-O2" } */
#include <stdlib.h>

#define KEPT __attribute__((noinline))

static int small, level, mode asm("device_mode");
extern int same_level asm("level"), device_mode;
volatile int two = 2, large = 99;

static KEPT int is_large(int x)
{
    return x > 3;
}

int same_function(int x) asm("is_large");

__attribute__((noipa)) void set_small(void)
{
    level = mode = small = two & 3;
}

KEPT void set_large(void)
{
    same_level = device_mode = large;
}

KEPT int count_large(void)
{
    return (level > 3) + (mode > 3);
}

int main(void)
{
    set_small();
    set_large();
    if (count_large() != 2 || is_large(small) || !same_function(large))
        abort();
    return 0;
}
