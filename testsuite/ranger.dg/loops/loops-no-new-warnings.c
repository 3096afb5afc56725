/* The slow copy is known to go out of bounds, and the fast one is unrolled past them.  GCC says
   nothing of either. */
/* { dg-options "-O3 -Wall -Wextra -Warray-bounds=2 -g -fcompare-debug -fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops-details" } */
char bytes[8];
int words[4];

void fill(int n)
{
    for (int i = 0; i < n; i++)
        bytes[i] = i;
}

void count_from(int first, int n)
{
    for (int i = 0; i < n; i++)
        bytes[i] = first + i;
}

void spread(unsigned from, unsigned n)
{
    for (unsigned i = 0; i < n; i++)
        words[from + i] = 1;
}

/* { dg-final { scan-tree-dump {loop versioned} ranger-loops } } */
