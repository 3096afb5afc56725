/* A loop keeps its pragma when the cycle around it, which has two entries, is edited. */
/* { dg-options "-O2 -fopenmp-simd -fopt-info-loop-vec" } */
/* { dg-prune-output "optimized: " } */
void work(int);
int next(void);

#define TANGLE(name, loop)                                                                         \
    void name(int count, int gap, float *a)                                                        \
    {                                                                                              \
        if (gap > 3)                                                                               \
            goto second;                                                                           \
    first:                                                                                         \
        loop;                                                                                      \
        if (next())                                                                                \
            work(1);                                                                               \
    second:                                                                                        \
        work(2);                                                                                   \
        switch (next() & 1) {                                                                      \
        case 0:                                                                                    \
            goto first;                                                                            \
        case 1:                                                                                    \
            break;                                                                                 \
        case 5:                                                                                    \
            goto second;                                                                           \
        }                                                                                          \
        if (next())                                                                                \
            goto first;                                                                            \
    }

TANGLE(unrolled, _Pragma("GCC unroll 4") for (int i = 0; i < count; i++) work(i))
TANGLE(vectorized, _Pragma("omp simd") for (int i = 0; i < count; i++) a[i] = a[i + gap] * 2)

/* { dg-final { scan-messages "unrolled 3 times" } } */
/* { dg-final { scan-messages "loop vectorized" } } */
