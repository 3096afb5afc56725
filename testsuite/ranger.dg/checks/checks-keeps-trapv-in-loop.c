/* Plain arithmetic in place of the first product would let GCC make a counter of the second. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv" } */
/* { dg-expect-trap } */
__attribute__((noipa)) unsigned hash(unsigned long n, int x, int y)
{
    unsigned sum = 0;
    for (unsigned long i = 0; i < (n & 255); i += 4)
        sum = sum * 3 + (int)i * (x & 7) * y;
    return sum;
}

int main(void)
{
    hash(100, 6, 1 << 28);
    return 0;
}
