/* Widening: jumps ahead of a growing range, so that a cycle converges in a few passes. */
#include "range-ops/bits.h"
#include "range-ops/frange.h"

/* An alignment that has started to shrink drops to this many bits at once. */
enum { COMMON_ALIGNMENT = 4 };

/* Only the lowest known bits are kept: higher ones would hold a bound back, or be lost one pass at
   a time. */
static known_bits widened_bits(range old, range all)
{
    unsigned precision = old->type->precision;
    known_bits bits = irange_extended_bits(all);
    unsigned count = bits_low_known(bits, precision);
    if (old->has_bits && count > COMMON_ALIGNMENT && count < bits_low_known(old->bits, precision))
        count = COMMON_ALIGNMENT;
    return bits_keep_low(type_arena(old->type), bits, count);
}

static bool stays(range old, num before, num after, num aligned_limit)
{
    return num_eq(before, after) && !(old->has_bits && num_eq(before, aligned_limit));
}

static interval widened_bounds(range old, range all, const num *thresholds, unsigned count)
{
    interval limits = {old->type->min, old->type->max};
    /* A bound that only the alignment keeps from the type's limit would move each time that the
       alignment shrinks, so it is widened now. */
    interval aligned = limits;
    bits_snap(type_arena(old->type), widened_bits(old, old), &aligned);
    for (unsigned i = 0; i < count; i++) {
        if (num_le(thresholds[i], irange_low(all)))
            limits.low = num_max(limits.low, thresholds[i]);
        if (num_le(irange_high(all), thresholds[i]))
            limits.high = num_min(limits.high, thresholds[i]);
    }
    if (stays(old, irange_low(old), irange_low(all), aligned.low))
        limits.low = irange_low(old);
    if (stays(old, irange_high(old), irange_high(all), aligned.high))
        limits.high = irange_high(old);
    return limits;
}

static interval hole_before(range r, unsigned index)
{
    arena *memory = type_arena(r->type);
    return (interval){num_add(memory, r->parts[index - 1].high, 1),
                      num_sub(memory, r->parts[index].low, 1)};
}

static bool enters_hole(range old, range grown)
{
    for (unsigned i = 1; i < old->count; i++) {
        interval hole = hole_before(old, i);
        if (irange_meets(grown, hole.low, hole.high))
            return true;
    }
    return false;
}

range range_widen(range old, range grown, const num *thresholds, unsigned threshold_count)
{
    if (range_within(grown, old))
        return old;
    if (range_is_empty(old) || range_is_varying(grown))
        return grown;
    const range_type *type = old->type;
    if (type->kind == TYPE_FLOAT)
        return frange_widen(old, grown);

    range all = range_union(old, grown);
    interval bounds = widened_bounds(old, all, thresholds, threshold_count);
    known_bits bits = widened_bits(old, all);
    /* Once the range grows into one gap, all gaps are filled, except that zero may stay out. */
    bool keeps_holes = !enters_hole(old, grown);
    irange_builder builder;
    irange_begin(&builder, type);
    for (unsigned i = 1; keeps_holes && i < old->count; i++) {
        interval hole = hole_before(old, i);
        if (bits_snap(type_arena(type), bits, &hole)) {
            irange_insert(&builder, bounds.low, old->parts[i - 1].high);
            bounds.low = old->parts[i].low;
        }
    }
    irange_insert(&builder, bounds.low, bounds.high);
    range widened = irange_finish_with_bits(&builder, bits);

    bool zero_matters = type->kind == TYPE_POINTER || (irange_low(old) < 0 && irange_high(old) > 0);
    if (zero_matters && !irange_contains(old, 0) && !irange_contains(grown, 0))
        return irange_without(widened, 0);
    return widened;
}
