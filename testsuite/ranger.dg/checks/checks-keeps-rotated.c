/* GCC moves the product to the latch, where it can only be the factor itself or overflow.  The new
   check is held too, and GCC is not told what the old one gives. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-fdump-tree-rvrp-details" } */
/* { dg-expect-trap } */
int cells[9], *begin = cells, *end = cells + 9;

__attribute__((noipa)) void show(long value)
{
}

__attribute__((noipa)) void run(void)
{
    for (int i = 0; (unsigned long)i < (unsigned long)(end - begin); i++)
        show(i * 2147483632);
}

int main(void)
{
    run();
    return 0;
}
/* { dg-final { scan-tree-dump-not {Global range of \S+ \[0, 2147483632\]} rvrp } } */
