#define _POSIX_C_SOURCE 200809L
#include "testsuite/unit/integer-samples.h"

#include "range-ops/bits.h"

#include <stdlib.h>

static num random_bits(uint64_t *seed, arena *memory, unsigned count)
{
    unsigned word_count = count / 64 + 1;
    int64_t *words = ARENA_NEW(memory, int64_t, word_count);
    for (unsigned i = 0; i < word_count; i++)
        words[i] = (int64_t)random_next(seed);
    return num_and(memory, num_from_words(memory, words, word_count), num_ones(memory, count));
}

num sample_value(uint64_t *seed, const range_type *type)
{
    arena *memory = type_arena(type);
    unsigned length = random_below(seed, type->precision + 1);
    num value = 0;
    switch (random_below(seed, 6)) {
    case 0:
        value = random_bits(seed, memory, type->precision);
        break;
    case 1:
        value = random_bits(seed, memory, length);
        break;
    case 2:
        value = num_shl(memory, 1, length);
        break;
    case 3:
        value = type->min;
        break;
    case 4:
        value = random_below(seed, type->precision + 2);
        break;
    default:
        break;
    }
    if (random_below(seed, 2))
        value = num_add(memory, value, (int)random_below(seed, 5) - 2);
    return type_wrap(type, random_below(seed, 4) ? value : num_neg(memory, value));
}

num sample_member(uint64_t *seed, range r)
{
    arena *memory = type_arena(r->type);
    interval part = r->parts[random_below(seed, r->count)];
    if (random_below(seed, 2))
        return random_below(seed, 2) ? part.low : part.high;
    num size = num_add(memory, num_sub(memory, part.high, part.low), 1);
    num value = sample_value(seed, r->type);
    if (num_lt(value, part.low) || num_lt(part.high, value))
        value = num_add(memory, part.low, num_mod(memory, value, size, ROUND_DOWN));
    bits_round_up(memory, irange_stated_bits(r), &value);
    return value;
}

static range sample_intervals(uint64_t *seed, const range_type *type)
{
    static const unsigned counts[] = {1, 1, 1, 1, 2, 2, 3, 6, 24};
    unsigned count = counts[random_below(seed, sizeof counts / sizeof *counts)];
    irange_builder builder;
    irange_begin(&builder, type);
    for (unsigned i = 0; i < count; i++) {
        num one = sample_value(seed, type), other = sample_value(seed, type);
        if (random_below(seed, count + 1))
            other = num_add(type_arena(type), one, random_below(seed, count > 3 ? 2 : 12));
        irange_add(&builder, num_min(one, other), num_max(one, other));
    }
    return irange_finish(&builder);
}

range sample_range(uint64_t *seed, const range_type *type)
{
    unsigned shape = random_below(seed, 16);
    if (shape < 3)
        return irange_constant(type, sample_value(seed, type));
    range r = shape < 5 ? type->varying : shape < 6 ? type->nonzero : sample_intervals(seed, type);
    if (random_below(seed, 3))
        return r;
    arena *memory = type_arena(type);
    num unknown = num_or(memory, sample_value(seed, type), sample_value(seed, type));
    if (random_below(seed, 2))
        unknown = num_not(memory, num_ones(memory, random_below(seed, 4)));
    return irange_with_bits(r, bits_except(memory, sample_member(seed, r), unknown));
}

range range_of_set(const range_type *type, value_set values)
{
    irange_builder builder;
    irange_begin(&builder, type);
    for (; values; values &= values - 1) {
        num value = type->min + __builtin_ctzll(values);
        irange_add(&builder, value, value);
    }
    return irange_finish(&builder);
}

value_set set_of_range(range r)
{
    value_set values = 0;
    known_bits bits = irange_stated_bits(r);
    int ones = (int)bits.ones, known = ~(int)bits.unknown, least = (int)r->type->min;
    for (unsigned i = 0; i < r->count; i++)
        for (int value = (int)r->parts[i].low, last = (int)r->parts[i].high; value <= last; value++)
            values |= (value_set)((value & known) == ones) << (value - least);
    return values;
}

value_set set_hull(value_set values)
{
    if (!values)
        return 0;
    return UINT64_MAX >> __builtin_clzll(values) & UINT64_MAX << __builtin_ctzll(values);
}

static bool is_unique_twin(range r, range unique)
{
    if (r == unique || r->has_bits || r->count != unique->count)
        return false;
    for (unsigned i = 0; i < r->count; i++)
        if (!num_eq(r->parts[i].low, unique->parts[i].low) ||
            !num_eq(r->parts[i].high, unique->parts[i].high))
            return false;
    return true;
}

static bool has_useful_bits(range r)
{
    arena *memory = type_arena(r->type);
    known_bits implied = bits_constant(irange_low(r));
    for (unsigned i = 0; i < r->count; i++) {
        interval part = r->parts[i];
        if (!bits_allow(memory, r->bits, part.low) || !bits_allow(memory, r->bits, part.high))
            return false;
        implied = bits_join(memory, implied, bits_between(memory, part.low, part.high));
    }
    return bits_within(memory, r->bits, implied) && !bits_within(memory, implied, r->bits);
}

bool is_in_normal_form(range r)
{
    const range_type *type = r->type;
    if (r->count == 0)
        return r == type->empty;
    if (r->count > MAX_INTERVALS || !irange_fits(r, type) || is_unique_twin(r, type->varying) ||
        is_unique_twin(r, type->zero) || is_unique_twin(r, type->nonzero))
        return false;
    for (unsigned i = 0; i < r->count; i++)
        if (num_lt(r->parts[i].high, r->parts[i].low) ||
            (i > 0 && num_sub(type_arena(type), r->parts[i].low, r->parts[i - 1].high) < 2))
            return false;
    return !r->has_bits || has_useful_bits(r);
}

const char *irange_text(range r)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    range_print(out, r);
    fclose(out);
    char *kept = memcpy(arena_alloc(type_arena(r->type), size + 1), text, size + 1);
    free(text);
    return kept;
}
