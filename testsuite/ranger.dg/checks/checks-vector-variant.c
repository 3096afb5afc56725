/* A call to a function that has vector variants is not held, so its loop is still vectorized. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2 -ftrapv -fopenmp-simd -fopt-info-vec" } */
/* { dg-prune-output "optimized: " } */
#pragma omp declare simd notinbranch
__attribute__((const)) float shape(float);

void apply(float *restrict out, const float *restrict in, unsigned long count)
{
#pragma omp simd
    for (unsigned long i = 0; i < count; i++)
        out[i] = shape(in[i]);
}

/* { dg-final { scan-messages "loop vectorized" } } */
