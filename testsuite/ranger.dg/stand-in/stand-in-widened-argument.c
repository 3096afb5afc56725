/* GCC learns the bounds of an argument, although they follow from the bits that it knows. */
/* { dg-options "-O2 -fdump-tree-ccp2-alias" } */
void put(int);

static __attribute__((noinline)) void put_bits(unsigned long count)
{
    for (unsigned long i = 0; i != count; i++)
        put(i);
}

void put_codes(const unsigned short *lengths)
{
    put_bits(lengths[0]);
    put_bits(lengths[1]);
}

/* { dg-final { scan-tree-dump {RANGE[^\n]*\[0, 65535\][^\n]*\n[^\n]*count_} ccp2 } } */
