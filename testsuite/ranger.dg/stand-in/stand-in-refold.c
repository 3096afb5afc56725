/* GCC's folder gets the ranges that hold at a statement. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
unsigned cells(unsigned rows, unsigned columns)
{
    if (rows > 5000 || columns > 5000)
        return 0;
    return rows * columns / columns;
}

unsigned may_wrap(unsigned rows, unsigned columns)
{
    if (rows > 5000)
        return 0;
    return rows * columns / columns;
}

/* { dg-final { scan-tree-dump-times { / } 1 optimized } } */
