/* A byte that was never set may hold anything, so its mask stays. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
__attribute__((noipa)) void dirty(void)
{
    volatile unsigned char j[256];
    for (int i = 0; i < 256; i++)
        j[i] = 255;
}

__attribute__((noipa)) int f(int i, int j, int k, unsigned v)
{
    unsigned char b[64];
    b[i] = (v & 3) << 4;
    b[j] = (b[j] & 0xf0) | (v & 7); /* sets the low nibble of a byte that was never written */
    return b[k] & 15;
}

int main(void)
{
    dirty();
    return f(0, 9, 9, 2) != 2;
}
