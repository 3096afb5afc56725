/* Two products fit their type, and their difference does not. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const signed char factors[2] = {1, 0};
volatile int sink;

__attribute__((noipa)) int is_low(unsigned which, int base, int scale)
{
    base &= 7;
    int stride = factors[which & 1] + scale;
    sink = base + stride * 2000000000;
    return base - stride * 2000000000 < -5;
}

int main(void)
{
    return !is_low(0, 0, 0);
}
