/* An overflow check does not sink to the one use that is left. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) void f(int a, int rarely)
{
    int sum = (a & __INT_MAX__) + 5;
    if (sum < 0)
        sink = 1;
    if (rarely)
        sink = sum;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
