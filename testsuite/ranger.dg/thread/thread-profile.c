/* Counts still add up, even where a thread shows that a guess was wrong. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-blocks-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void surprising(int x)
{
    int is_set = 0;
    if (__builtin_expect(x > 5, 1)) {
        one();
        is_set = x;
    } else if (x & 1) {
        is_set = x + 9;
        three();
    }
    two();
    if (__builtin_expect(is_set > 3, 0)) {
        three();
        if (x & 8)
            one();
    }
    two();
}

/* { dg-final { scan-tree-dump "Threaded path" ranger-thread2 } } */
/* { dg-final { scan-tree-dump-not "Invalid sum" ranger-thread2 } } */
