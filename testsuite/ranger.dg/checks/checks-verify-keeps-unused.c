/* Under verify no check goes with its use: this sum is not read once the fuel has run out. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv -fplugin-arg-ranger-verify" } */
/* { dg-expect-trap } */
volatile unsigned short fuel = 60;
unsigned char bytes[16] = {255, 0, 254};

__attribute__((noipa)) unsigned hash(int x, int n)
{
    unsigned sum = 0;
    for (int i = n - 1; i < n; i--) {
        sum = sum * 3 + bytes[i & 15] * x;
        if (!--fuel)
            return 0;
    }
    return sum;
}

int main(void)
{
    return hash(1 << 30, 7);
}
