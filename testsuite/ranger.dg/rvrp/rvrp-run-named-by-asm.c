/* An `asm` stores to a variable and calls a function by name, although neither is marked `used`. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2" } */
#include <stdlib.h>

static int mode, level asm("device.level");
volatile unsigned input;

__attribute__((noipa)) void enable(void)
{
    mode = level = 1;
}

static __attribute__((noinline)) int is_large(double x)
{
    input = 0;
    return x > 100;
}

int forward(double x);
asm(".pushsection .text\nforward: jmp is_large\n.popsection");

int main(void)
{
    enable();
    asm volatile("movl $7, mode(%%rip)" : : : "memory");
    asm volatile("movl $7, device.level(%%rip)" : : : "memory");
    if (mode < 2 || level < 2 || is_large(input & 3) || !forward(500))
        abort();
    return 0;
}
