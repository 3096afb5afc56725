/* An order between two names decides a later comparison of them. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
void one(void), two(void), three(void);

void ordered(int a, int b)
{
    if (a < b)
        one();
    two();
    if (a + 1 > b + 1)
        three();
}

/* { dg-final { scan-tree-dump-times "Threaded path" 1 ranger-thread } } */
/* { dg-final { scan-tree-dump "Decided by a relation" ranger-thread2 } } */
/* { dg-final { scan-tree-dump-times {two \(} 2 optimized } } */
