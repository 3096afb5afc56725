/* A check that was kept and is then removed hands that duty on to the checks that feed it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
__attribute__((noipa)) int is_negative(int x)
{
    if (x >= 0)
        return 0;
    return 2 * x + 1 < 0;
}

int main(void)
{
    is_negative(-2000000000);
    return 0;
}
