/* A conditional reduction whose result is tested after its loop is still vectorized. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O3 -fopt-info-vec" } */
/* { dg-prune-output "optimized: " } */
int last_above(const int *values, int limit)
{
    int found = -1;
    for (int i = 0; i < 1024; i++)
        if (values[i] > limit)
            found = i;
    return found < 0 ? 1024 : found + limit;
}

/* { dg-final { scan-messages "loop vectorized" } } */
