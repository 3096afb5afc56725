/* With the bounds check gone, the store of the sum is dead.  Its overflow check is not. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
int status, seen[64];

static __attribute__((noinline)) int bucket(unsigned key)
{
    return key & 7;
}

__attribute__((noipa)) void f(int a, int b, unsigned key)
{
    status = a + b;
    seen[bucket(key)] = 1;
    status = 0;
}

int main(void)
{
    f(__INT_MAX__, 5, 3);
    return 0;
}
