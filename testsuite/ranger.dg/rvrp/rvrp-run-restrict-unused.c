/* `restrict` says nothing of a call in which the pointer goes unused. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
__attribute__((noinline)) void f(int *restrict p, int *restrict q, int c)
{
    if (c)
        *p = 1;
    *q = 2;
}

volatile int z;
int main(void)
{
    int x = 0;
    f(&x, &x, z);
    if (x == 2)
        return 0;
    return 1;
}
