/* A loop with `#pragma GCC unroll` is not dissolved by a path round it. */
/* { dg-options "-O2 -fopt-info-loop" } */
/* { dg-prune-output "optimized: " } */
void first(int), later(int);

void f(int count)
{
    int is_first = 1;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        if (is_first)
            first(i);
        else
            later(i);
        is_first = 0;
    }
}

/* { dg-final { scan-messages "unrolled 3 times" } } */
