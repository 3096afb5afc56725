/* The step of a loop that runs once is a constant, but GCC must still be able to count and unroll. */
/* { dg-options "-O2 -fdump-tree-cunrolli" } */

void take(int);

void once(int rows)
{
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < 1; column++)
            take(column);
}

/* { dg-final { scan-tree-dump-not {column_\d+ = PHI} cunrolli } } */
