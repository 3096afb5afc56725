/* The loops' entry tests appear only after RVRP.  They go one way on every path, so no way round
   the second loop is left. */
/* { dg-options "-O2 -fno-tree-vectorize -fdump-tree-ranger-thread2-details" } */
/* { dg-do compile { target gcc>=12 } } */
void use(int);

void twice(const int *in)
{
    int size = in[0];
    if (size < 1 || size > 1000)
        return;
    for (int i = 0; i < size; i++)
        use(i);
    for (int i = 0; i < size; i++)
        use(-i);
}

/* { dg-final { scan-tree-dump-not {Threaded path[^\n]*size_\d+ > 0} ranger-thread2 } } */
