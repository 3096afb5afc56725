/* A result is not compared with an argument that the callee has truncated. */
/* { dg-do run } */
/* { dg-options "-O2 -std=gnu17 -Wno-old-style-definition" } */
/* { dg-verify } */
static __attribute__((noinline)) int f(c, k)
unsigned char c;
int k;
{
    return c + (k & 1);
}

volatile int v = 300, z;
int main(void)
{
    int a = v;
    int r = f(a, z);
    if (r >= a)
        return 1;
    return 0;
}
