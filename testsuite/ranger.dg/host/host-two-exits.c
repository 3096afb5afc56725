/* GCC 11 alone vectorizes a loop over two ranges, as its VRP keeps the exits from being joined. */
/* { dg-do compile { target gcc==11 x86_64-*-* } } */
/* { dg-options "-O2 -ftree-vectorize -fno-vect-cost-model -fdump-tree-vect-optimized" } */
int totals[32];

void add(const int *restrict parts)
{
    const int *end = parts + 32;
    for (int *total = totals; total != totals + 32 && parts != end; total++, parts++)
        *total += *parts;
}

/* { dg-final { scan-tree-dump "loop vectorized" vect } } */
