/* failing-guards LENGTH quiet|loud|spike: calls each kernel on LENGTH samples.  A loud sample fails
   the kernel's guard, but overflows nothing.  With `spike`, only the one in the middle is loud. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noipa))

enum { MAX_LENGTH = 4000, TAPS = 8, SAMPLES_PER_RUN = 20000, QUIET = 100 };

KERNEL void kernel_taps(const int *in, int *out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[i] - 5 * in[i + 1] + 2 * in[i + 2];
}

KERNEL int kernel_dot(const short *a, const short *b, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += a[i] * b[i];
    return total;
}

KERNEL void kernel_mix(const int *a, const int *b, int *out, int n, int gain_a, int gain_b)
{
    for (int i = 0; i < n; i++)
        out[i] = (a[i] * gain_a - b[i] * gain_b + 128) >> 8;
}

KERNEL void kernel_fir(const int *in, const int *weights, int *out, int n, int taps)
{
    for (int i = 0; i < n; i++) {
        int total = 0;
        for (int j = 0; j < taps; j++)
            total += weights[j] * in[i + j];
        out[i] = total >> 12;
    }
}

KERNEL void kernel_resonator(const int *in, int *out, int n, int a, int b)
{
    int y1 = 0, y2 = 0;
    for (int i = 0; i < n; i++) {
        int y = in[i] + ((a * y1 + b * y2) >> 14);
        y2 = y1;
        out[i] = y1 = y;
    }
}

KERNEL void kernel_butterfly(const int *in, int *out)
{
    int sum = in[0] + in[3], difference = in[0] - in[3];
    int inner_sum = in[1] + in[2], inner_difference = in[1] - in[2];
    out[0] = sum + inner_sum;
    out[2] = sum - inner_sum;
    out[1] = (difference * 83 + inner_difference * 36 + 64) >> 7;
    out[3] = (difference * 36 - inner_difference * 83 + 64) >> 7;
}

static int length;
static const char *pattern;

static const int *samples(int loud)
{
    static _Alignas(4096) int data[MAX_LENGTH + TAPS];
    for (int i = 0; i < length + TAPS; i++) {
        int is_loud = !strcmp(pattern, "loud") || (!strcmp(pattern, "spike") && i == length / 2);
        data[i] = is_loud ? loud : QUIET;
    }
    return data;
}

int main(int argc, char **argv)
{
    static const int weights[TAPS] = {1000, -1000, 1000, -1000, 1000, -1000, 1000, -1000};
    static _Alignas(4096) short even[MAX_LENGTH], alternating[MAX_LENGTH];
    static int out[MAX_LENGTH + TAPS];
    length = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0;
    if (length < 1 || length > MAX_LENGTH) {
        fprintf(stderr, "usage: failing-guards 1..%d quiet|loud|spike\n", MAX_LENGTH);
        return 2;
    }
    pattern = argv[2];
    const int rounds = SAMPLES_PER_RUN / length;
    const int *in = samples(1 << 28);
    for (int i = 0; i < rounds; i++)
        kernel_taps(in, out, length);
    in = samples(30000);
    for (int i = 0; i < length; i++) {
        even[i] = (short)in[i];
        alternating[i] = (short)(i % 2 ? in[i] : -in[i]);
    }
    for (int i = 0; i < rounds; i++)
        kernel_dot(even, alternating, length);
    in = samples(1 << 23);
    for (int i = 0; i < rounds; i++)
        kernel_mix(in, in + 1, out, length, 200, 200);
    in = samples(1 << 20);
    for (int i = 0; i < rounds; i++)
        kernel_fir(in, weights, out, length, TAPS);
    in = samples(150000);
    for (int i = 0; i < rounds; i++)
        kernel_resonator(in, out, length, 8192, -8192);
    in = samples(1 << 24);
    for (int i = 0; i < length; i += 4)
        kernel_butterfly(in + i, out + i);
    return 0;
}
