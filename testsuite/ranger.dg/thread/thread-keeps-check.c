/* A block whose overflow check would have no use in the copy is not copied. */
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

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread2 } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: a trap might be lost} ranger-thread2 } } */
