/* An overflow check stays when its uses go with dead blocks. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) void f(int a, int b)
{
    int sum = a + 5;
    unsigned count = 0;
    for (unsigned i = 0; i < 100; i++)
        count += sink & 1;
    if (count > 100)
        sink = sum;
    sink = 0;
    if (count > 101)
        sink = sum ^ b;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
