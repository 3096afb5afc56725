/* An overflow check stays when its only use is a check that goes. */
/* { dg-do run { target gcc>=12 } } */
/* { dg-options "-O2 -w -fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

int items[4];

__attribute__((noipa)) void f(int a, int unused)
{
    sink = &items[(unsigned)(a + 1) >> 30] != 0;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
