/* A block with __builtin_constant_p is not copied. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void asks(int x)
{
    int is_set = 0;
    if (x > 5) {
        one();
        is_set = 1;
    }
    if (__builtin_constant_p(is_set) + is_set > 1)
        three();
    if (is_set)
        two();
}

/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: a block may not be copied} ranger-thread1 } } */
