/* Edges that lead to the same outcome share one copy. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
void one(void), two(void), three(void);

void shared(int x)
{
    int level = x;
    if (x == 10) {
        one();
        level = 1;
    } else if (x == 2000) {
        three();
        level = 2;
    }
    two();
    if (level > 5)
        one();
}

/* { dg-final { scan-tree-dump "paths threaded 2, refused 0, blocks copied 1" ranger-thread2 } } */
/* { dg-final { scan-tree-dump-times {two \(} 2 optimized } } */
