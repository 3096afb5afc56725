/* What is left is arithmetic that the loop optimisers can work on. */
/* { dg-do compile { target x86_64-*-* lp64 } } */
/* { dg-options "-O3 -fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-vect-optimized" } */
/* { dg-needs-plugin } */
unsigned char a[256];

int total(void)
{
    int sum = 0;
    for (int i = 0; i < 256; i++)
        sum += a[i];
    return sum;
}

/* { dg-final { scan-tree-dump "loop vectorized" vect } } */
