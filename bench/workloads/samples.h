/* Deterministic inputs for the compression workloads. */
#ifndef RANGER_SAMPLES_H
#define RANGER_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct sample {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} sample;

enum { MAX_SAMPLE = 1 << 18, MAX_PACKED = 2 * MAX_SAMPLE };

/* Calls WORK on prose, records, runs and noise, each at sizes from 0 to MAX_SAMPLE. */
void for_each_sample(void (*work)(const sample *));
/* Prints the size and hash of PACKED, and exits unless UNPACKED is the sample again. */
void report_round_trip(const sample *input, const char *method, int level, const void *packed,
                       size_t packed_size, const void *unpacked, size_t unpacked_size);
/* Exits, naming WHAT, unless it went WELL. */
void require(bool well, const char *what);

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
