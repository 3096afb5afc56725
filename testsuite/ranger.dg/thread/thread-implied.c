/* A test on the way implies the outcome of another, across a call. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
void one(void), two(void), three(void);

void equal(int x)
{
    if (x == 24)
        one();
    two();
    if (x == 42)
        three();
}

void below(int x)
{
    if (x < 24)
        one();
    two();
    if (x == 42)
        three();
}

/* { dg-final { scan-tree-dump-times "Threaded path" 2 ranger-thread } } */
/* { dg-final { scan-tree-dump {has range: \[-INF, 23\]} ranger-thread2 } } */
/* { dg-final { scan-tree-dump-times {two \(} 4 optimized } } */
