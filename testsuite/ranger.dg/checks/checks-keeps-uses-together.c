/* An overflow check stays when ranges decide all of its uses at once. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) void f(int a, int unused)
{
    int sum = (a & __INT_MAX__) + 5;
    sink = sum < 0;
    sink = sum >> 31;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
