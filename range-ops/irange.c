/* Queries on one irange, and its subsets. */
#include "range-ops/irange.h"

#include "range-ops/bits.h"

known_bits irange_bits(range r)
{
    arena *memory = type_arena(r->type);
    known_bits bits = irange_extended_bits(r);
    return (known_bits){num_and(memory, bits.ones, r->type->mask),
                        num_and(memory, bits.unknown, r->type->mask)};
}

bool irange_contains(range r, num value)
{
    for (unsigned i = 0; i < r->count; i++)
        if (num_le(value, r->parts[i].high))
            return num_le(r->parts[i].low, value) &&
                   (!r->has_bits || bits_allow(type_arena(r->type), r->bits, value));
    return false;
}

bool irange_meets(range r, num low, num high)
{
    for (unsigned i = 0; i < r->count; i++) {
        if (num_lt(r->parts[i].high, low))
            continue;
        low = num_max(low, r->parts[i].low);
        if (r->has_bits)
            bits_round_up(type_arena(r->type), r->bits, &low);
        return num_le(low, high);
    }
    return false;
}

bool irange_overlaps(range a, range b)
{
    arena *memory = type_arena(a->type);
    known_bits bits = irange_stated_bits(a);
    if (b->has_bits) {
        if (bits_conflict(memory, bits, b->bits))
            return false;
        bits = bits_meet(memory, bits, b->bits);
    }
    for (unsigned i = 0, j = 0; i < a->count && j < b->count;) {
        num low = num_max(a->parts[i].low, b->parts[j].low);
        num high =
            num_lt(a->parts[i].high, b->parts[j].high) ? a->parts[i++].high : b->parts[j++].high;
        if (num_le(low, high) &&
            (bits.unknown == -1 || (bits_round_up(memory, bits, &low) && num_le(low, high))))
            return true;
    }
    return false;
}

range irange_with_bits(range r, known_bits bits)
{
    if (range_is_empty(r))
        return r;
    arena *memory = type_arena(r->type);
    known_bits own = irange_extended_bits(r);
    bits = bits_wrap(r->type, bits);
    if (bits_within(memory, own, bits))
        return r;
    if (bits_conflict(memory, own, bits))
        return r->type->empty;
    irange_builder builder;
    irange_begin(&builder, r->type);
    for (unsigned i = 0; i < r->count; i++)
        irange_insert(&builder, r->parts[i].low, r->parts[i].high);
    return irange_finish_with_bits(&builder, bits_meet(memory, own, bits));
}

static range finish_subset(irange_builder *builder, range whole)
{
    return whole->has_bits ? irange_finish_with_bits(builder, whole->bits) : irange_finish(builder);
}

range irange_clamp(range r, num low, num high)
{
    if (range_is_empty(r) || (num_le(low, irange_low(r)) && num_le(irange_high(r), high)))
        return r;
    if (r->count == 1 && !r->has_bits)
        return irange_between(r->type, num_max(low, irange_low(r)), num_min(high, irange_high(r)));
    irange_builder builder;
    irange_begin(&builder, r->type);
    for (unsigned i = 0; i < r->count; i++)
        irange_add(&builder, num_max(low, r->parts[i].low), num_min(high, r->parts[i].high));
    return finish_subset(&builder, r);
}

range irange_without(range r, num value)
{
    if (value == 0 && range_is_varying(r))
        return r->type->nonzero;
    if (!irange_contains(r, value))
        return r;
    arena *memory = type_arena(r->type);
    irange_builder builder;
    irange_begin(&builder, r->type);
    for (unsigned i = 0; i < r->count; i++) {
        const interval *part = &r->parts[i];
        if (num_lt(part->low, value))
            irange_insert(&builder, part->low, num_min(part->high, num_sub(memory, value, 1)));
        if (num_lt(value, part->high))
            irange_insert(&builder, num_max(part->low, num_add(memory, value, 1)), part->high);
    }
    return builder.count > MAX_INTERVALS ? r : finish_subset(&builder, r);
}

range irange_invert(range r)
{
    arena *memory = type_arena(r->type);
    irange_builder builder;
    irange_begin(&builder, r->type);
    num next = r->type->min;
    for (unsigned i = 0; i < r->count; i++) {
        const interval *part = &r->parts[i];
        /* The bits may leave out values inside the interval. */
        if (r->has_bits && !num_eq(part->low, part->high))
            continue;
        irange_add(&builder, next, num_sub(memory, part->low, 1));
        next = num_add(memory, part->high, 1);
    }
    irange_add(&builder, next, r->type->max);
    return irange_finish(&builder);
}
