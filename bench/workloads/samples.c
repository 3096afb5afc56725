#include "bench/workloads/samples.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t draw(uint32_t *state, uint32_t limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}

/* Each maker writes one piece of at most MAX_PIECE bytes, and returns its size. */
enum { MAX_PIECE = 512 };
typedef size_t maker(unsigned char *out, uint32_t *state);

/* A word from a vocabulary in which the first are by far the most common. */
static size_t prose(unsigned char *out, uint32_t *state)
{
    uint32_t word = draw(state, 1 + draw(state, 1 + draw(state, 4000)));
    size_t size = 2 + word % 7;
    for (size_t i = 0; i < size; i++)
        out[i] = (unsigned char)"etaoinshrdlucmfwypvbgk"[draw(&word, 22)];
    out[size] = draw(state, 12) ? ' ' : '\n';
    return size + 1;
}

static size_t records(unsigned char *out, uint32_t *state)
{
    uint32_t id = draw(state, 100000);
    return (size_t)snprintf((char *)out, MAX_PIECE, "{\"id\":%" PRIu32 ",\"kind\":\"%s\"}\n", id,
                            draw(state, 3) ? "reading" : "alarm");
}

static size_t runs(unsigned char *out, uint32_t *state)
{
    size_t size = 1 + draw(state, MAX_PIECE);
    memset(out, (int)draw(state, 256), size);
    return size;
}

static size_t noise(unsigned char *out, uint32_t *state)
{
    *out = (unsigned char)draw(state, 256);
    return 1;
}

void for_each_sample(void (*work)(const sample *))
{
    static const struct {
        const char *name;
        maker *make;
    } kinds[] = {{"prose", prose}, {"records", records}, {"runs", runs}, {"noise", noise}};
    static const size_t sizes[] = {0, 1, 13, 259, 4096, 65537, MAX_SAMPLE};
    static unsigned char bytes[MAX_SAMPLE + MAX_PIECE];

    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        uint32_t state = 1;
        for (size_t size = 0; size < MAX_SAMPLE;)
            size += kinds[k].make(bytes + size, &state);
        for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
            work(&(sample){kinds[k].name, bytes, sizes[s]});
    }
}

void report_round_trip(const sample *input, const char *method, int level, const void *packed,
                       size_t packed_size, const void *unpacked, size_t unpacked_size)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < packed_size; i++)
        hash = hash * 31 + ((const unsigned char *)packed)[i];
    printf("%s %zu, %s %d: %zu %08" PRIx32 "\n", input->name, input->size, method, level,
           packed_size, hash);
    require(unpacked_size == input->size && memcmp(unpacked, input->bytes, input->size) == 0,
            "the round trip");
}

void require(bool well, const char *what)
{
    if (!well) {
        fprintf(stderr, "%s failed\n", what);
        exit(EXIT_FAILURE);
    }
}
