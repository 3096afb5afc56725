/* With a call gone, both stores that the sum chooses between are dead.  Its check is not. */
/* The VRP of some GCCs gets this wrong by itself. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
int gains, losses;

static __attribute__((noinline)) int bucket(unsigned key)
{
    return key & 7;
}

__attribute__((noipa)) void report(void)
{
}

__attribute__((noipa)) void f(int a, int b, unsigned key)
{
    int sum = a + b;
    if (sum > 0)
        gains = 1;
    else
        losses = 3;
    if (bucket(key) > 8)
        report();
    gains = losses = 0;
}

int main(void)
{
    f(__INT_MAX__, 5, 3);
    return 0;
}
