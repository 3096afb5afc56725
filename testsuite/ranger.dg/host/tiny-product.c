/* Twice -1 fits two bits, although GCC writes it as -1 times -2. */
/* { dg-do run { target gcc>=14 x86_64-*-* } } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
static volatile _BitInt(2) twice;

static __attribute__((noipa)) void store_twice(_BitInt(2) digit)
{
    if (digit <= 0)
        twice = digit + digit;
}

int main(void)
{
    store_twice(-1);
    return twice != -2;
}
