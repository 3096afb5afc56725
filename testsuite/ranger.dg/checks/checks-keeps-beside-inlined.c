/* GCC would drop the sum if it learnt before inlining that the other operand is 0. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

static inline __attribute__((always_inline)) int too_many(void)
{
    unsigned count = 0;
    for (unsigned i = 0; i < 99; i++)
        count += sink & 1;
    return count / 100;
}

__attribute__((noipa)) int masked(int a)
{
    return (a + 5) & too_many();
}

int main(void)
{
    return masked(__INT_MAX__);
}
