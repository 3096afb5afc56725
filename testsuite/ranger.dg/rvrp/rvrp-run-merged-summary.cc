/* Two functions that have become the same do not share what was known of one. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
static __attribute__((noinline)) unsigned A(unsigned x, unsigned y)
{
    unsigned n = 0;
    while (x > 10)
        n++;
    return x * 3;
}

static __attribute__((noinline)) unsigned B(unsigned x, unsigned y)
{
    return x * 3;
}

static __attribute__((noinline)) unsigned C(unsigned x, unsigned y)
{
    return x * 5;
}

static __attribute__((noinline)) unsigned D(unsigned x, unsigned y)
{
    unsigned n = 0;
    while (x > 10)
        n++;
    return x * 5;
}

volatile unsigned s = 0, b = 100;
int main(void)
{
    s = A(s, s);
    s = D(s, s);
    if (B(b, s) < 100)
        return 1;
    if (C(b, s) < 100)
        return 2;
    return 0;
}
