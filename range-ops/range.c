/* The lattice of ranges.  Floating types are passed on to frange.h. */
#include "range-ops/bits.h"
#include "range-ops/frange.h"

static bool is_plain_interval(range r)
{
    return r->count == 1 && !r->has_bits;
}

static bool bounds_within(range a, range b)
{
    return num_le(irange_low(b), irange_low(a)) && num_le(irange_high(a), irange_high(b));
}

/* Whether the bits of A allow no value between the parts of B at INDEX and just after it. */
static bool skips_gap(range a, range b, unsigned index)
{
    if (!a->has_bits)
        return false;
    arena *memory = type_arena(a->type);
    num next = num_add(memory, b->parts[index].high, 1);
    bits_round_up(memory, a->bits, &next);
    return num_le(b->parts[index + 1].low, next);
}

/* The bounds of A are within those of B. */
static bool interior_within(range a, range b)
{
    if (b->has_bits && !bits_within(type_arena(a->type), irange_extended_bits(a), b->bits))
        return false;
    for (unsigned i = 0, j = 0; i < a->count; i++) {
        while (num_lt(b->parts[j].high, a->parts[i].low))
            j++;
        if (num_lt(a->parts[i].low, b->parts[j].low))
            return false;
        for (; num_lt(b->parts[j].high, a->parts[i].high); j++)
            if (!skips_gap(a, b, j))
                return false;
    }
    return true;
}

/* Neither is empty. */
static inline bool irange_within(range a, range b)
{
    return bounds_within(a, b) && (is_plain_interval(b) || interior_within(a, b));
}

static bool is_plainly_within(range a, range b)
{
    return a == b || range_is_varying(b) || range_is_empty(a);
}

bool range_within(range a, range b)
{
    if (is_plainly_within(a, b))
        return true;
    if (is_plainly_within(b, a))
        return false;
    return a->type->kind == TYPE_FLOAT ? frange_within(a, b) : irange_within(a, b);
}

static range irange_union(range a, range b)
{
    if (irange_within(b, a))
        return a;
    if (irange_within(a, b))
        return b;
    irange_builder builder;
    irange_begin(&builder, a->type);
    for (unsigned i = 0, j = 0; i < a->count || j < b->count;) {
        bool from_a = j == b->count || (i < a->count && num_lt(a->parts[i].low, b->parts[j].low));
        const interval *part = from_a ? &a->parts[i++] : &b->parts[j++];
        irange_insert(&builder, part->low, part->high);
    }
    if (!a->has_bits && !b->has_bits)
        return irange_finish(&builder);
    return irange_finish_with_bits(
        &builder, bits_join(type_arena(a->type), irange_extended_bits(a), irange_extended_bits(b)));
}

range range_union(range a, range b)
{
    if (is_plainly_within(b, a))
        return a;
    if (is_plainly_within(a, b))
        return b;
    return a->type->kind == TYPE_FLOAT ? frange_union(a, b) : irange_union(a, b);
}

static range irange_intersect(range a, range b)
{
    if (irange_within(a, b))
        return a;
    if (irange_within(b, a))
        return b;
    if (is_plain_interval(b))
        return irange_clamp(a, irange_low(b), irange_high(b));
    irange_builder builder;
    irange_begin(&builder, a->type);
    for (unsigned i = 0, j = 0; i < a->count && j < b->count;) {
        num low = num_max(a->parts[i].low, b->parts[j].low);
        num high = num_min(a->parts[i].high, b->parts[j].high);
        if (num_le(low, high))
            irange_insert(&builder, low, high);
        if (num_eq(high, a->parts[i].high))
            i++;
        else
            j++;
    }
    irange_cap(&builder, a);
    if (!a->has_bits && !b->has_bits && !builder.is_capped)
        return irange_finish(&builder);

    arena *memory = type_arena(a->type);
    known_bits left = irange_stated_bits(a), right = irange_stated_bits(b);
    if (bits_conflict(memory, left, right))
        return a->type->empty;
    range result = irange_finish_with_bits(&builder, bits_meet(memory, left, right));
    return builder.is_capped && range_within(a, result) ? a : result;
}

range range_intersect(range a, range b)
{
    if (is_plainly_within(a, b))
        return a;
    if (is_plainly_within(b, a))
        return b;
    return a->type->kind == TYPE_FLOAT ? frange_intersect(a, b) : irange_intersect(a, b);
}

range range_copy(range_pool *pool, range r)
{
    if (r->type->pool == pool)
        return r;
    const range_type *type = type_copy(pool, r->type);
    if (range_is_empty(r))
        return type->empty;
    if (range_is_varying(r))
        return type->varying;
    if (type->kind == TYPE_FLOAT)
        return frange_copy(type, r);
    arena *memory = &pool->memory;
    irange_builder builder;
    irange_begin(&builder, type);
    for (unsigned i = 0; i < r->count; i++)
        irange_insert(&builder, num_copy(memory, r->parts[i].low),
                      num_copy(memory, r->parts[i].high));
    known_bits bits = irange_stated_bits(r);
    return irange_finish_with_bits(
        &builder, (known_bits){num_copy(memory, bits.ones), num_copy(memory, bits.unknown)});
}

static void print_bound(FILE *out, const range_type *type, num bound)
{
    if (type->precision > 1 && type->is_signed && num_eq(bound, type->min))
        fputs("-INF", out);
    else if (type->precision > 1 && num_eq(bound, type->max))
        fputs("+INF", out);
    else
        num_print(out, bound);
}

void range_print(FILE *out, range r)
{
    if (range_is_empty(r)) {
        fputs("[]", out);
        return;
    }
    if (r->type->kind == TYPE_FLOAT) {
        frange_print(out, r);
        return;
    }
    for (unsigned i = 0; i < r->count; i++) {
        fputc('[', out);
        print_bound(out, r->type, r->parts[i].low);
        fputs(", ", out);
        print_bound(out, r->type, r->parts[i].high);
        fputc(']', out);
    }
    if (r->has_bits) {
        known_bits bits = irange_bits(r);
        fputs(" bits 0x", out);
        num_print_hex(out, bits.ones);
        fputs("/0x", out);
        num_print_hex(out, bits.unknown);
    }
}
