/* An offset within an object cannot wrap, and one beyond it may. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=pointer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-pre" } */
/* { dg-expect-trap } */
/* { dg-needs-plugin } */
char a[40];

__attribute__((noipa)) char *goes(unsigned k)
{
    return a + k % 41;
}

__attribute__((noipa)) char *stays(unsigned k)
{
    return a + k % 42;
}

__attribute__((noipa)) char *step_back(char *p)
{
    return p - 2;
}

int main(void)
{
    return !goes(40) + !stays(41) + !step_back((char *)1);
}

/* { dg-final { scan-tree-dump-times {UBSAN_PTR} 2 pre } } */
