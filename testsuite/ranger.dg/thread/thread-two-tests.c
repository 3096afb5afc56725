/* Two tests decide a third together, one from before the path and one on it. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin } */
void one(void), two(void), three(void);

void chained(int a, int b, int c)
{
    if (a < b)
        one();
    if (b < c) {
        two();
        if (a < c)
            three();
    }
}

/* { dg-final { scan-tree-dump {Threaded path \d+->\d+->\d+ to} ranger-thread2 } } */
/* { dg-final { scan-tree-dump-times {two \(} 2 optimized } } */
