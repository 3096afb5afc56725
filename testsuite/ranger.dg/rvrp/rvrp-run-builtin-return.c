/* A function that leaves by __builtin_return has more results than its return statements.
   Later versions of GCC get this wrong by themselves. */
/* { dg-do run { target gcc<14 } } */
/* { dg-options "-O2" } */
/* { dg-verify } */
__attribute__((noipa)) int real(int x)
{
    return x + 100;
}

static __attribute__((noinline)) int wrap(int x)
{
    void *args = __builtin_apply_args();
    if (x < 0)
        return 0;
    __builtin_return(__builtin_apply((void (*)())real, args, 16));
}

volatile int v = 1;
int main(void)
{
    return wrap(v) != 101;
}
