/* A pointer that may be null with a size of zero is not null after a call with another size. */
/* { dg-do compile { target gcc>=16 } } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void dead(void), live(void);
void fill(char *, unsigned long, unsigned long) __attribute__((nonnull_if_nonzero(1, 2, 3)));

void f(char *p, char *q, unsigned long size, unsigned long count)
{
    if (!size)
        return;
    fill(p, size, 4);
    if (!p)
        dead();
    fill(q, size, count);
    if (!q)
        live();
}

void result(char *p, const char *q, unsigned long size)
{
    if (size && !__builtin_memcpy(p, q, size))
        dead();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump {live \(} optimized } } */
