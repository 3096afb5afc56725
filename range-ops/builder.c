/* Collects intervals and puts them in normal form.  Every irange is made here. */
#include "range-ops/bits.h"
#include "range-ops/irange.h"

/* A range with no more unknown bits than this is stored as a list of single values. */
enum { MAX_SPELT_BITS = 2 };

static bool is_nonzero(const range_type *type, const interval *parts, unsigned count)
{
    range nonzero = type->nonzero;
    if (count != nonzero->count)
        return false;
    for (unsigned i = 0; i < count; i++)
        if (!num_eq(parts[i].low, nonzero->parts[i].low) ||
            !num_eq(parts[i].high, nonzero->parts[i].high))
            return false;
    return true;
}

static struct range_record *from_parts(const range_type *type, const interval *parts,
                                       unsigned count)
{
    struct range_record *r = range_allocate(type, count);
    for (unsigned i = 0; i < count; i++)
        r->parts[i] = parts[i];
    return r;
}

static range one_interval(const range_type *type, num low, num high)
{
    if (num_eq(high, type->max) && num_eq(low, type->min))
        return type->varying;
    if (low == 0 && high == 0)
        return type->zero;
    if ((low == 1 || high == -1) && is_nonzero(type, &(interval){low, high}, 1))
        return type->nonzero;
    struct range_record *r = range_allocate(type, 1);
    r->parts[0].low = low;
    r->parts[0].high = high;
    return r;
}

static range without_bits(const range_type *type, const interval *parts, unsigned count)
{
    if (count == 1)
        return one_interval(type, parts[0].low, parts[0].high);
    if (count == 0)
        return type->empty;
    return is_nonzero(type, parts, count) ? type->nonzero : from_parts(type, parts, count);
}

range irange_between(const range_type *type, num low, num high)
{
    low = num_max(low, type->min);
    high = num_min(high, type->max);
    return num_lt(high, low) ? type->empty : one_interval(type, low, high);
}

range irange_constant(const range_type *type, num value)
{
    value = type_wrap(type, value);
    return one_interval(type, value, value);
}

static known_bits bits_of_parts(arena *memory, const interval *parts, unsigned count)
{
    known_bits bits = bits_between(memory, parts[0].low, parts[0].high);
    for (unsigned i = 1; i < count; i++)
        bits = bits_join(memory, bits, bits_between(memory, parts[i].low, parts[i].high));
    return bits;
}

FLATTENED static known_bits narrow_bits_of_parts(range r)
{
    return bits_of_parts(NULL, r->parts, r->count);
}

known_bits irange_implied_bits(range r)
{
    return type_is_narrow(r->type) ? narrow_bits_of_parts(r)
                                   : bits_of_parts(type_arena(r->type), r->parts, r->count);
}

static bool covers(range r, num low, num high)
{
    for (unsigned i = 0; i < r->count; i++)
        if (num_le(high, r->parts[i].high))
            return num_le(r->parts[i].low, low);
    return false;
}

void irange_cap(irange_builder *builder, range bound)
{
    if (builder->count <= MAX_INTERVALS)
        return;
    arena *memory = type_arena(builder->type);
    interval *parts = builder->parts;
    if (!builder->is_capped)
        builder->bits = bits_of_parts(memory, parts, builder->count);
    builder->is_capped = true;

    /* The width of the gap after each part; zero if it has to stay. */
    num gaps[2 * MAX_INTERVALS] = {0};
    for (unsigned i = 0; i + 1 < builder->count; i++)
        if (!bound || covers(bound, parts[i].high, parts[i + 1].low))
            gaps[i] = num_sub(memory, parts[i + 1].low, parts[i].high);
    for (; builder->count > MAX_INTERVALS; builder->count--) {
        unsigned best = 0;
        for (unsigned i = 1; i + 1 < builder->count; i++)
            if (gaps[i] != 0 && (gaps[best] == 0 || num_le(gaps[i], gaps[best])))
                best = i;
        parts[best + 1].low = parts[best].low;
        for (unsigned i = best; i + 1 < builder->count; i++) {
            parts[i] = parts[i + 1];
            gaps[i] = gaps[i + 1];
        }
    }
}

static bool has_gap(arena *memory, num high, num next_low)
{
    return num_lt(high, next_low) && num_sub(memory, next_low, high) != 1;
}

static void merge_in(irange_builder *builder, num low, num high)
{
    arena *memory = type_arena(builder->type);
    interval *parts = builder->parts;
    if (builder->is_capped)
        builder->bits = bits_join(memory, builder->bits, bits_between(memory, low, high));

    /* The new interval takes the place of those from START to just before END. */
    unsigned end = builder->count;
    while (end > 0 && has_gap(memory, high, parts[end - 1].low))
        end--;
    unsigned start = end;
    while (start > 0 && !has_gap(memory, parts[start - 1].high, low))
        start--;
    if (start < end) {
        low = num_min(low, parts[start].low);
        high = num_max(high, parts[end - 1].high);
    }
    unsigned above = builder->count - end;
    if (start == end)
        for (unsigned i = above; i > 0; i--)
            parts[start + i] = parts[end + i - 1];
    else if (start + 1 < end)
        for (unsigned i = 0; i < above; i++)
            parts[start + 1 + i] = parts[end + i];
    parts[start].low = low;
    parts[start].high = high;
    builder->count = start + 1 + above;
    if (builder->count == 2 * MAX_INTERVALS)
        irange_cap(builder, NULL);
}

void irange_insert(irange_builder *builder, num low, num high)
{
    if (builder->count > 0) {
        merge_in(builder, low, high);
        return;
    }
    builder->parts[0].low = low;
    builder->parts[0].high = high;
    builder->count = 1;
}

void irange_add(irange_builder *builder, num low, num high)
{
    low = num_max(low, builder->type->min);
    high = num_min(high, builder->type->max);
    if (num_le(low, high))
        irange_insert(builder, low, high);
}

void irange_add_wrapped(irange_builder *builder, num low, num high)
{
    const range_type *type = builder->type;
    arena *memory = type_arena(type);
    num width = num_sub(memory, high, low);
    if (width < 0)
        return;
    if (num_le(type->mask, width)) {
        irange_insert(builder, type->min, type->max);
        return;
    }
    low = type_wrap(type, low);
    high = type_wrap(type, high);
    if (num_lt(high, low)) {
        irange_insert(builder, type->min, high);
        high = type->max;
    }
    irange_insert(builder, low, high);
}

static range spell_out(const irange_builder *builder, known_bits bits)
{
    arena *memory = type_arena(builder->type);
    irange_builder values;
    irange_begin(&values, builder->type);
    for (unsigned i = 0; i < builder->count; i++) {
        interval rest = builder->parts[i];
        do {
            irange_insert(&values, rest.low, rest.low);
            rest.low = num_add(memory, rest.low, 1);
        } while (num_le(rest.low, rest.high) && bits_round_up(memory, bits, &rest.low));
    }
    return without_bits(values.type, values.parts, values.count);
}

/* Joins neighbours between which BITS allow no value. */
static void close_empty_gaps(arena *memory, irange_builder *builder, known_bits bits)
{
    interval *last = builder->parts;
    for (unsigned i = 1; i < builder->count; i++) {
        num next = num_add(memory, last->high, 1);
        bits_round_up(memory, bits, &next);
        if (!num_eq(next, builder->parts[i].low))
            (++last)->low = builder->parts[i].low;
        last->high = builder->parts[i].high;
    }
    builder->count = (unsigned)(last - builder->parts) + 1;
}

/* Lets the intervals and *BITS tighten each other.  Returns whether the bits still say more. */
static bool tighten_in(arena *memory, irange_builder *builder, known_bits *bits)
{
    known_bits implied = *bits;
    unsigned count = 0;
    for (unsigned i = 0; i < builder->count; i++) {
        interval part = builder->parts[i];
        if (!bits_snap(memory, *bits, &part))
            continue;
        known_bits prefix = bits_between(memory, part.low, part.high);
        implied = count ? bits_join(memory, implied, prefix) : prefix;
        builder->parts[count++] = part;
    }
    builder->count = count;
    if (num_clear(memory, implied.unknown, bits->unknown) == 0)
        return false;
    *bits = bits_meet(memory, implied, *bits);
    close_empty_gaps(memory, builder, *bits);
    return true;
}

FLATTENED static bool tighten_narrow(irange_builder *builder, known_bits *bits)
{
    return tighten_in(NULL, builder, bits);
}

static bool tighten(irange_builder *builder, known_bits *bits)
{
    return type_is_narrow(builder->type) ? tighten_narrow(builder, bits)
                                         : tighten_in(type_arena(builder->type), builder, bits);
}

/* The builder has at most MAX_INTERVALS parts, and BITS are wrapped to its type. */
static range apply_bits(irange_builder *builder, known_bits bits)
{
    const range_type *type = builder->type;
    if (!tighten(builder, &bits))
        return without_bits(type, builder->parts, builder->count);
    if (num_popcount(num_and(type_arena(type), bits.unknown, type->mask)) <= MAX_SPELT_BITS)
        return spell_out(builder, bits);
    struct range_record *r = from_parts(type, builder->parts, builder->count);
    r->has_bits = true;
    r->bits = bits;
    return r;
}

range irange_finish_with_bits(irange_builder *builder, known_bits bits)
{
    const range_type *type = builder->type;
    arena *memory = type_arena(type);
    bits = bits_wrap(type, bits);
    irange_cap(builder, NULL);
    if (builder->is_capped) {
        if (bits_conflict(memory, bits, builder->bits))
            return type->empty;
        bits = bits_meet(memory, bits, builder->bits);
    }
    if (bits.unknown == -1 || num_eq(bits.unknown, type->mask))
        return without_bits(type, builder->parts, builder->count);
    return apply_bits(builder, bits);
}

range irange_finish(irange_builder *builder)
{
    if (builder->is_capped || builder->count > MAX_INTERVALS)
        return irange_finish_with_bits(builder, bits_any());
    return without_bits(builder->type, builder->parts, builder->count);
}
