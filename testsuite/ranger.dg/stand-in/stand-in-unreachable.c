/* A test that only states an assumption does not keep a loop from being vectorized, and leaves its
   range behind. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O3 -fdump-tree-vect-details -fdump-tree-rvrp -fdump-tree-optimized" } */

void scale(int *restrict out, const int *restrict in)
{
    for (int i = 0; i < 1024; i++) {
        int sum = in[i] + in[i + 1024];
        if (sum < 0)
            __builtin_unreachable();
        out[i] = sum;
    }
}

int quarter(int x, int y)
{
    if (x >= y || x < 0)
        __builtin_unreachable();
    return x / 4;
}

/* { dg-final { scan-tree-dump-not "__builtin_unreachable" rvrp3 } } */
/* { dg-final { scan-tree-dump "vectorized 1 loops" vect } } */
/* { dg-final { scan-tree-dump-not " / 4" optimized } } */
