/* GCC would work out the first product before the slow copy of a loop that makes no round. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv" } */
/* { dg-verify } */
volatile unsigned short fuel = 1000;

__attribute__((noipa)) unsigned hash(int x, int y, long wide)
{
    unsigned sum = 0;
    for (int i = x; i < y; i++) {
        sum = sum * 3 + (i * x + y);
        sum = sum * 3 + wide * i;
        if (!--fuel)
            return 1;
    }
    return sum;
}

int main(void)
{
    return hash(1 << 30, 32, 6);
}
