/* A store through a 128-bit index with a vast range still reaches its array. */
/* { dg-do run { target int128 } } */
/* { dg-options "-O2" } */
static unsigned char cells[8];

static __attribute__((noinline)) __int128 halved(unsigned __int128 x)
{
    return x >> 1;
}

__attribute__((noipa)) int overwritten(unsigned __int128 x)
{
    __int128 index = halved(x);
    cells[2] = 1;
    cells[index] = 5;
    return cells[2];
}

int main(void)
{
    return overwritten(4) != 5;
}
