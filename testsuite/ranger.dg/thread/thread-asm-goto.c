/* An edge of an asm goto is not redirected. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void jumps(void)
{
    int has_jumped = 1;
    asm goto("" : : : : there);
    one();
    has_jumped = 0;
there:
    two();
    if (has_jumped)
        three();
}

/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: an abnormal or exception edge} ranger-thread2 } } */
