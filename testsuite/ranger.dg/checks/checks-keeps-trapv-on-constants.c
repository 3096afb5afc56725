/* Only the plugin knows the operand, and GCC must not add the constants up. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) int past_the_end(void)
{
    unsigned count = 0;
    for (unsigned i = 0; i < 99; i++)
        count += sink & 1;
    int zero = count / 100;
    return (zero ^ __INT_MAX__) + 1;
}

int main(void)
{
    sink = past_the_end();
    return 0;
}
