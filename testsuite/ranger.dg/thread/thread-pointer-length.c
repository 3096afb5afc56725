/* A null pointer comes with a length of zero. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target gcc>=12 } } */
void one(void), two(void), use(const char *, unsigned long);

void pair(const char *text, unsigned long length)
{
    if (!text) {
        one();
        length = 0;
    }
    two();
    if (length > 3)
        use(text, length);
}

/* { dg-final { scan-tree-dump-times "Threaded path" 1 ranger-thread } } */
/* { dg-final { scan-tree-dump-times {two \(} 2 optimized } } */
