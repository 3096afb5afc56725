/* Packs bytes with a table of prefix codes, through a bit writer in a structure. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noipa))

struct writer {
    uint8_t buffer[1 << 16];
    int used, pending;
    uint32_t bits;
};

struct code {
    uint16_t pattern;
    uint8_t length;
};

static inline void put(struct writer *w, uint32_t pattern, int length)
{
    w->bits |= pattern << w->pending;
    w->pending += length;
    while (w->pending >= 8) {
        w->buffer[w->used++] = w->bits;
        w->bits >>= 8;
        w->pending -= 8;
    }
}

KERNEL int encode(struct writer *w, const struct code table[256], const uint8_t *in, int n)
{
    w->used = w->pending = w->bits = 0;
    for (int i = 0; i < n; i++)
        put(w, table[in[i]].pattern, table[in[i]].length);
    return w->used;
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
    static struct writer w;
    static struct code table[256];
    static uint8_t in[30000];
    for (int i = 0; i < 256; i++) {
        table[i].length = 3 + rnd() % 8;
        table[i].pattern = rnd() & ((1u << table[i].length) - 1);
    }
    for (int i = 0; i < 30000; i++)
        in[i] = rnd();
    for (int r = 0; r < reps; r++) {
        in[r % 30000] = rnd();
        int used = encode(&w, table, in, 30000);
        sum = sum * 31 + used + w.buffer[rnd() % used];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
