/* Resamples interleaved audio by linear interpolation, with a fixed-point position. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noipa))

KERNEL int resample(int16_t *out, int room, const int16_t *in, int frames, int channels, int step)
{
    int made = 0;
    for (int position = 0; (position >> 12) + 1 < frames && made < room; position += step, made++) {
        int whole = position >> 12, part = position & 4095;
        for (int c = 0; c < channels; c++) {
            int a = in[whole * channels + c], b = in[(whole + 1) * channels + c];
            out[made * channels + c] = a + ((b - a) * part >> 12);
        }
    }
    return made;
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 4000;
    uint64_t sum = 0;
    static int16_t in[2 * 10000], out[2 * 12000];
    for (int i = 0; i < 2 * 10000; i++)
        in[i] = rnd();
    for (int r = 0; r < reps; r++) {
        int made = resample(out, 12000, in, 10000, 2, 3763 + r % 8);
        sum = sum * 31 + made + (uint16_t)out[rnd() % made];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
