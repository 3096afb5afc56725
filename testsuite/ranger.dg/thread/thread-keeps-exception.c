/* A comparison that may meet a NaN is not left out. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void unordered(double x)
{
    if (!(x < 2))
        one();
    two();
    if (x < 1)
        three();
}

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: a trap or a floating exception} ranger-thread2 } } */
