/* Sums the varints of a message through a checked cursor (-DUNCHECKED drops the check). */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noipa))

struct cursor {
    const uint8_t *data;
    size_t size, at;
};

static inline uint8_t next_byte(struct cursor *c)
{
#ifndef UNCHECKED
    if (c->at >= c->size)
        abort();
#endif
    return c->data[c->at++];
}

KERNEL uint64_t sum_fields(const uint8_t *data, size_t size)
{
    struct cursor c = {data, size, 0};
    uint64_t total = 0;
    while (c.at + 10 <= c.size) {
        uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            uint8_t byte = next_byte(&c);
            value |= (uint64_t)(byte & 127) << shift;
            if (byte < 128)
                break;
        }
        total += value;
    }
    return total;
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
    static uint8_t data[40000];
    for (int i = 0; i < 40000; i++)
        data[i] = (rnd() & 127) | (rnd() % 3 ? 128 : 0);
    for (int r = 0; r < reps; r++) {
        data[r % 40000] ^= 1;
        sum = sum * 31 + sum_fields(data, sizeof data);
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
