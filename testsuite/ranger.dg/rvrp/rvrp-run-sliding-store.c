/* A store from an earlier round may cover part of what a load with the same text reads.  Both name
   the array once the loop optimisers have run. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
#include <stdlib.h>

typedef unsigned __attribute__((aligned(1), may_alias)) unaligned;
volatile unsigned long rounds;

__attribute__((noipa)) void slide(unsigned long n)
{
    unsigned words[64] = {0};
    char *bytes = (char *)words;
    for (unsigned long i = 0; i < n; i++) {
        if (*(unaligned *)(bytes + i) == 1)
            abort();
        *(unaligned *)(bytes + i) = 0x100;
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
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
}
