/* A call stays for the check in it when its result is decided. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

static __attribute__((noinline)) int next(int a)
{
    return (a & __INT_MAX__) + 1;
}

__attribute__((noipa)) void f(int a, int unused)
{
    sink = next(a) < 0;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
