/* Counts still add up after a thread. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-blocks-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void consistent(int x)
{
    int is_set = 0;
    if (__builtin_expect(x > 5, 0)) {
        one();
        is_set = x;
    } else if (x & 1) {
        is_set = x + 9;
        three();
    }
    two();
    if (is_set > 3) {
        three();
        if (x & 8)
            one();
    }
    two();
}

/* { dg-final { scan-tree-dump "Threaded path" ranger-thread2 } } */
/* { dg-final { scan-tree-dump-not "Invalid sum" ranger-thread2 } } */
