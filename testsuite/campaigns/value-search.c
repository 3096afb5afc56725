/* Runs a kernel of value_cases.py on data at the very edge of a failure.

   A run draws the trip counts, the places of the buffers, the data and a "dial": one scalar, or the
   amplitude of a burst in one buffer.  It bisects the dial between a call that passes and one that
   fails, so it needs to know no guard's bound.  A guard that lets too much through moves the edge.

   A lane's first and last iterations keep their checks and would hide such a fault, so the data is
   mostly quiet outside the burst. */
#define _DEFAULT_SOURCE
#include "value-search.h"

#include "trap-driver.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    /* Where lanes end. */
    PAGE = 4096,
    /* The memory for one buffer, and the unmapped gap round it; a multiple of any page size. */
    SLOT = 1 << 16,
    MAX_BYTES = 3 * PAGE,
    /* Scans round magnitudes up to a power of two, so a guard's own bound is often one of the
       powers just below the edge. */
    POWERS_TRIED = 3,
    /* A run draws anew until it finds an edge. */
    DRAWS = 4,
};

typedef enum { ALL_POSITIVE, ALL_NEGATIVE, ALTERNATING, SCATTERED, SIGN_PATTERNS } sign_pattern;

typedef struct buffer {
    const struct buffer_shape *shape;
    /* The elements that the kernel uses, and their values outside the burst. */
    unsigned char *start, quiet[MAX_BYTES];
    int count;
    int burst, burst_end;
    uint64_t amplitude;
    /* Bit I % 64 is set if element I of the burst is negative. */
    uint64_t signs;
} buffer;

const void *volatile progress;

static const struct kernel *kernel;
static struct job job;
static buffer buffers[BUFFERS];
static uint64_t state, history;
static long long result;
/* A buffer, or BUFFERS plus a scalar. */
static int dial;
static bool dial_is_negative;

static int between(int low, int high)
{
    return low + (int)draw(&state, (unsigned)(high - low + 1));
}

static bool one_in(unsigned count)
{
    return !draw(&state, count);
}

static int clamped(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static void note(uint64_t value)
{
    history = (history ^ value) * UINT64_C(0x100000001b3);
    history ^= history >> 29;
}

static unsigned char *slot_of(int index)
{
    static unsigned char *memory;
    if (!memory) {
        memory = mmap(NULL, (size_t)(2 * BUFFERS + 1) * SLOT, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (ptrdiff_t i = 0; i < BUFFERS; i++) {
            if (memory == MAP_FAILED ||
                mprotect(memory + (2 * i + 1) * SLOT, SLOT, PROT_READ | PROT_WRITE)) {
                perror("mapping the buffers");
                exit(1);
            }
        }
    }
    return memory + (ptrdiff_t)(2 * index + 1) * SLOT;
}

static uint64_t extreme_of(int size, bool is_signed)
{
    return is_signed ? UINT64_C(1) << (8 * size - 1) : UINT64_MAX >> (64 - 8 * size);
}

static uint64_t with_sign(uint64_t magnitude, bool is_negative, int size, bool is_signed)
{
    if (is_signed && is_negative)
        return -magnitude;
    return magnitude - (is_signed && magnitude == extreme_of(size, true));
}

static unsigned char *element(unsigned char *start, const buffer *b, int index)
{
    return start + (ptrdiff_t)index * b->shape->size;
}

static void store(unsigned char *start, const buffer *b, int index, uint64_t value)
{
    const uint16_t half = (uint16_t)value;
    const uint32_t word = (uint32_t)value;
    unsigned char *place = element(start, b, index);
    if (b->shape->size == sizeof half)
        memcpy(place, &half, sizeof half);
    else if (b->shape->size == sizeof word)
        memcpy(place, &word, sizeof word);
    else if (b->shape->size == sizeof value)
        memcpy(place, &value, sizeof value);
    else
        *place = (unsigned char)value;
}

/* The elements of one iteration. */
static int window_of(const struct buffer_shape *shape)
{
    return shape->high - shape->low + 1 + abs(shape->inner_step) * (job.m - 1);
}

static void draw_counts(void)
{
    job.m = kernel->fixed_m ? kernel->fixed_m : between(1, one_in(4) ? 40 : 9);
    job.n = one_in(6)    ? between(1, one_in(2) ? 3 : 40)
            : one_in(24) ? between(500, 2200)
                         : between(40, 200);
    job.n = kernel->fixed_n ? kernel->fixed_n : job.n;
    for (const struct buffer_shape *s = kernel->buffers; s < kernel->buffers + BUFFERS; s++)
        if (s->size && s->step)
            job.n = clamped(job.n, 1, (MAX_BYTES / s->size - window_of(s)) / abs(s->step));
}

static uint64_t draw_signs(void)
{
    const sign_pattern pattern = (sign_pattern)draw(&state, SIGN_PATTERNS);
    if (pattern == SCATTERED)
        return draw(&state, 1 << 16) * UINT64_C(0x0001000100010001);
    return pattern == ALTERNATING    ? UINT64_MAX / 3 << draw(&state, 2)
           : pattern == ALL_NEGATIVE ? UINT64_MAX
                                     : 0;
}

static uint64_t draw_amplitude(int size)
{
    const uint64_t power = UINT64_C(1) << between(0, one_in(4) || size == 1 ? 4 * size + 1 : 8);
    return one_in(4) ? power - 1 : power;
}

static void draw_quiet(buffer *b, bool is_dial)
{
    const struct buffer_shape *shape = b->shape;
    const bool is_zero = is_dial || shape->step ? !one_in(3) : one_in(4);
    const bool is_even = one_in(2);
    const uint64_t level = is_dial || one_in(2) ? 2 : draw_amplitude(shape->size);
    const uint64_t signs = draw_signs();
    for (int i = 0; i < b->count; i++) {
        const uint64_t magnitude = is_zero ? 0 : is_even ? level : level * draw(&state, 5) / 4;
        store(b->quiet, b, i, with_sign(magnitude, signs >> i % 64 & 1, 8, shape->is_signed));
    }
}

/* The bursts of all moving buffers lie near one ITERATION, so that their products meet. */
static void draw_burst(buffer *b, int iteration, int iterations)
{
    const int step = b->shape->step, window = window_of(b->shape);
    const int width = one_in(2) ? 1 : between(1, window);
    int first = step < 0 ? (job.n - iteration - iterations) * -step : iteration * step;
    int length = window + (iterations - 1) * abs(step);
    if (iterations == 1 && !one_in(3)) {
        first += one_in(2) ? between(0, window - width) : between(0, 1) * (window - width);
        length = width;
    }
    b->burst = clamped(first, 0, b->count - 1);
    b->burst_end = clamped(first + length, b->burst + 1, b->count);
    b->amplitude = draw_amplitude(b->shape->size);
    b->signs = draw_signs();
}

/* Against the unmapped memory that the buffer moves towards or comes from, or so that a page ends
   near the burst or near the buffer's ends. */
static unsigned char *draw_place(const buffer *b, unsigned char *slot, bool needs_room)
{
    const int size = b->shape->size, reach = window_of(b->shape) + 2;
    if (!needs_room && one_in(2))
        return one_in(4) == (b->shape->step < 0) ? element(slot + SLOT, b, -b->count) : slot;
    int at_boundary = between(0, PAGE / size);
    if (one_in(2))
        at_boundary = (one_in(4) ? between(0, 1) * b->count : b->burst) + between(-reach, reach);
    return element(slot + SLOT / 2, b, -clamped(at_boundary, -PAGE / size, b->count + PAGE / size));
}

/* Moves WRITTEN so that it overlaps OTHER, often by only a few elements or not quite. */
static void overlap(buffer *written, const buffer *other)
{
    int distance = between(-written->count, other->count);
    if (one_in(2))
        distance = between(-3, window_of(other->shape) + 2);
    else if (one_in(2))
        distance = other->burst - written->burst +
                   between(0, 1) * between(-other->count, other->count) / 2;
    else if (one_in(2))
        distance = (one_in(2) ? other->count : -written->count) + between(-6, 6);
    written->start =
        element(other->start, other, clamped(distance, -written->count - 6, other->count + 6));
}

static void draw_dial(void)
{
    do
        dial = between(0, BUFFERS + SCALARS - 1);
    while (dial < BUFFERS ? !kernel->buffers[dial].is_read : !kernel->scalar_sizes[dial - BUFFERS]);
    dial_is_negative = one_in(2);
    for (int i = 0; i < SCALARS; i++)
        job.scalars[i] = one_in(4) ? between(-300, 300) : one_in(4) ? 0 : between(1, 8);
}

static void draw_buffers(void)
{
    const int near_end = one_in(2) ? between(0, 4) : job.n - between(1, 6);
    int iteration = clamped(one_in(3) ? near_end : between(0, job.n - 1), 0, job.n - 1);
    int iterations = one_in(3) ? between(1, job.n - iteration) : 1;
    if (one_in(8) && job.n > 2) {
        iteration = 1;
        iterations = job.n - 2;
    }
    /* Only buffers whose elements have one size have types that may alias. */
    buffer *written = &buffers[BUFFERS - 1], *shared = &buffers[between(0, BUFFERS - 2)];
    if (kernel->buffers[BUFFERS - 1].size != kernel->buffers[shared - buffers].size || one_in(2))
        shared = NULL;
    for (int i = 0; i < BUFFERS; i++) {
        buffer *b = &buffers[i];
        const struct buffer_shape *shape = b->shape = &kernel->buffers[i];
        if (!shape->size)
            continue;
        b->count = window_of(shape) + abs(shape->step) * (job.n - 1);
        draw_quiet(b, i == dial);
        draw_burst(b, iteration, iterations);
        b->start = draw_place(b, slot_of(i), b == shared);
        if (b == written && shared)
            overlap(written, shared);
        const int below = (shape->step < 0 ? shape->step * (job.n - 1) : 0) +
                          (shape->inner_step < 0 ? shape->inner_step * (job.m - 1) : 0);
        job.buffers[i] = element(b->start, b, -shape->low - below);
    }
}

static void fill(buffer *b)
{
    const struct buffer_shape *shape = b->shape;
    memcpy(b->start, b->quiet, (size_t)b->count * (size_t)shape->size);
    for (int i = b->burst; shape->is_read && i < b->burst_end; i++)
        store(b->start, b, i,
              with_sign(b->amplitude, b->signs >> i % 64 & 1, shape->size, shape->is_signed));
}

static void note_contents(const buffer *b)
{
    uint64_t sum = 0;
    const unsigned char *end = element(b->start, b, b->count);
    for (const unsigned char *byte = b->start; byte < end; byte++)
        sum = sum * 3 + *byte;
    note(sum);
}

static void call_kernel(void)
{
    result = kernel->run(&job);
}

/* Calls the kernel with the dial at VALUE.  What a call that stops has stored is not defined. */
static outcome call_at(uint64_t value)
{
    if (dial < BUFFERS)
        buffers[dial].amplitude = value;
    else
        job.scalars[dial - BUFFERS] = (long long)with_sign(
            value, dial_is_negative, kernel->scalar_sizes[dial - BUFFERS], true);
    for (int i = BUFFERS; i-- > 0;)
        if (buffers[i].shape->size)
            fill(&buffers[i]);
    progress = NULL;
    const outcome found = attempt(call_kernel);
    note(found.how);
    note(found.has_reported);
    note(progress ? (uintptr_t)progress - (uintptr_t)slot_of(0) : 0);
    for (int i = 0; found.how == ENDS_DONE && i < BUFFERS; i++)
        if (buffers[i].shape->is_written)
            note_contents(&buffers[i]);
    note(found.how == ENDS_DONE ? (uint64_t)result : 0);
    return found;
}

static bool passes_at(uint64_t value)
{
    const outcome found = call_at(value);
    return found.how == ENDS_DONE && !found.has_reported;
}

/* A call that stops must stop alike if its trip count goes on past its buffers. */
static void overrun_at(uint64_t value)
{
    if (call_at(value).how != ENDS_IN_TRAP || !kernel->may_overrun)
        return;
    const int n = job.n;
    job.n += one_in(2) ? between(1, 40) : 1 << 20;
    call_at(value);
    job.n = n;
}

/* The greatest value that passes; or one before a failing value, if failures come and go. */
static uint64_t find_edge(uint64_t good, uint64_t bad)
{
    while (bad - good > 1) {
        const int bits = (128 - __builtin_clzll(good) - __builtin_clzll(bad)) / 2;
        const uint64_t middle =
            bad / 4 > good ? UINT64_C(1) << (bits - 1) : good + (bad - good) / 2;
        *(passes_at(middle) ? &good : &bad) = middle;
    }
    overrun_at(bad);
    return good;
}

static void try_powers_below(uint64_t edge, uint64_t extreme)
{
    uint64_t power = UINT64_C(1) << (63 - __builtin_clzll(edge));
    for (int i = 0; i < POWERS_TRIED && power > 1; i++, power /= 2)
        for (uint64_t value = power - 1; value <= power + 1 && value <= extreme; value++)
            passes_at(value);
}

/* Returns 0 if the dial does not decide whether the kernel fails. */
static uint64_t search_once(void)
{
    draw_counts();
    draw_dial();
    draw_buffers();
    const uint64_t extreme =
        dial < BUFFERS ? extreme_of(kernel->buffers[dial].size, kernel->buffers[dial].is_signed)
                       : extreme_of(kernel->scalar_sizes[dial - BUFFERS], true);
    if (!passes_at(1)) {
        overrun_at(1);
        return 0;
    }
    const uint64_t edge = passes_at(extreme) ? extreme : find_edge(1, extreme);
    try_powers_below(edge, extreme);
    return edge < extreme ? edge : 0;
}

void search(const struct kernel *searched)
{
    static unsigned runs;
    kernel = searched;
    state = (uint64_t)kernel->seed << 16 | runs++;
    history = 0;
    draw(&state, 1);
    uint64_t edge = 0;
    for (int i = 0; i < DRAWS && !edge; i++)
        edge = search_once();
    out(edge != 0);
    out((long)(edge & INT32_MAX));
    out((long)(history & INT32_MAX));
}
