/* The arrays that hold an OpenMP loop's private variables get one element for each lane. */
/* { dg-do run } */
/* { dg-options "-O2 -fopenmp-simd" } */
/* { dg-verify } */
#include <stdlib.h>

enum { SIZE = 64 };
int in[SIZE], out[SIZE];

static __attribute__((noipa)) int reduces(int n)
{
    int sum = 0, last = -1;
#pragma omp simd reduction(+ : sum) lastprivate(last)
    for (int i = 0; i < n; i++) {
        sum += 1 + (in[i] & 1);
        last = i & 15;
    }
    return sum * 100 + last;
}

static __attribute__((noipa)) int scans(void)
{
    int sum = 0;
#pragma omp simd reduction(inscan, + : sum)
    for (int i = 0; i < SIZE; i++) {
        sum += in[i] & 1;
#pragma omp scan inclusive(sum)
        out[i] = sum > 3 ? sum : -1;
    }
    return sum;
}

static __attribute__((noipa)) int marks(void)
{
    int seen = 0, pair[2];
#pragma omp simd private(pair) reduction(| : seen)
    for (int i = 0; i < SIZE; i++) {
        pair[0] = pair[1] = 1;
        pair[in[i] & 1] = i;
        seen |= pair[0] > 2 ? 1 << (i & 7) : 256;
    }
    return seen;
}

int main(void)
{
    for (int i = 0; i < SIZE; i++)
        in[i] = i;
    if (reduces(61) != 9112 || scans() != 32 || out[5] != -1 || out[41] != 21 || marks() != 0x155)
        abort();
    return 0;
}
