/* A comparison that may meet a NaN is not left out where exceptions are asked for. */
/* { dg-options "-O2 -ftrapping-math -fdump-tree-ranger-thread-details" } */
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
