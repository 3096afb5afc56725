/* A test of arithmetic on a name with two values becomes a test of the name. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
void hit(void);

void f(unsigned width)
{
    if (width != 3 && width != 11)
        return;
    if (100000 / width > 20000)
        hit();
}

/* { dg-final { scan-tree-dump-not {100000} optimized } } */
/* { dg-final { scan-tree-dump {hit \(} optimized } } */
