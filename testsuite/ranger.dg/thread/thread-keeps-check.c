/* An overflow check stays in a copy that has no use for its result. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-without-gcc-threads } */
void note(void);

int sum_if_large(int x, int y)
{
    int is_large = 0;
    if (y > 5) {
        note();
        is_large = 1;
    }
    int sum = x + y;
    note();
    if (is_large)
        return sum;
    return 0;
}

/* { dg-final { scan-tree-dump "Threaded path" ranger-thread2 } } */
/* { dg-final { scan-assembler-times {\mjo\M} 2 { target x86_64-*-* } } } */
