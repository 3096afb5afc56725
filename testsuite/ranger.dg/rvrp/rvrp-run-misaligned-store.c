/* Without strict aliasing a pointer may be misaligned, also once a loop pass has found its array. */
/* { dg-do run { target i?86-*-* x86_64-*-* } } */
/* { dg-options "-O2 -fno-strict-aliasing" } */
/* { dg-verify } */
#include <stdlib.h>

volatile unsigned long rounds;

__attribute__((noipa)) void slide(unsigned long n)
{
    unsigned words[64] = {0};
    char *bytes = (char *)words;
    for (unsigned long i = 0; i < n; i++) {
        if (words[1] == 1)
            abort();
        *(unsigned *)(bytes + i) = 0x100;
        rounds = i;
    }
}

void abort(void)
{
    _Exit(0);
}

int main(void)
{
    slide(10);
    return 1;
}
