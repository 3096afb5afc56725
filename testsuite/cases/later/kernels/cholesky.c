/* Cholesky factorisation of a packed lower triangle, without the square roots. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noipa))

KERNEL void factor(double *a, double *diagonal, int n)
{
    for (int i = 0; i < n; i++) {
        int row = i * (i + 1) / 2;
        for (int j = 0; j <= i; j++) {
            double rest = a[row + j];
            for (int k = 0; k < j; k++)
                rest -= a[row + k] * a[j * (j + 1) / 2 + k] * diagonal[k];
            if (j == i)
                diagonal[i] = rest;
            a[row + j] = rest / diagonal[j];
        }
    }
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 2000;
    uint64_t sum = 0;
    enum { N = 80, CELLS = N * (N + 1) / 2 };
    static double input[CELLS], work[CELLS], diagonal[N];
    for (int i = 0, at = 0; i < N; i++)
        for (int j = 0; j <= i; j++)
            input[at++] = i == j ? 2000 : rnd() % 16;
    for (int r = 0; r < reps; r++) {
        memcpy(work, input, sizeof work);
        factor(work, diagonal, N);
        sum = sum * 31 + (uint64_t)diagonal[r % N];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
