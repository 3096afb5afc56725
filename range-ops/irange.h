/* Ranges of integers and pointers: several intervals plus known bits, each tightening the other. */
#ifndef RANGER_IRANGE_H
#define RANGER_IRANGE_H

#include "range-ops/range.h"

/* The values from LOW to HIGH that TYPE has; empty if there are none. */
range irange_between(const range_type *type, num low, num high);
/* VALUE modulo 2^precision. */
range irange_constant(const range_type *type, num value);
/* The values of R that agree with BITS. */
range irange_with_bits(range r, known_bits bits);
/* The values of R from LOW to HIGH. */
range irange_clamp(range r, num low, num high);
/* The values of R but VALUE, as far as the cap on intervals allows. */
range irange_without(range r, num value);
/* Holds every value that R does not. */
range irange_invert(range r);
/* Each value of R modulo 2^precision of TYPE. */
range irange_cast(range r, const range_type *type);

/* R is not empty. */
known_bits irange_bits(range r);

/* These three return the extended form of bits.h.  This one gives the bits that the intervals of R
   imply; R is not empty. */
known_bits irange_implied_bits(range r);

/* The bits that R stores beside its intervals. */
static inline known_bits irange_stated_bits(range r)
{
    known_bits none = {0, -1};
    return r->has_bits ? r->bits : none;
}

/* All that is known of R, which is not empty. */
static inline known_bits irange_extended_bits(range r)
{
    if (r->has_bits)
        return r->bits;
    if (r->count > 1 || r->parts[0].low != r->parts[0].high)
        return irange_implied_bits(r);
    known_bits constant = {r->parts[0].low, 0};
    return constant;
}

/* These three are exact, and allocate only for numbers that are not small. */
bool irange_contains(range r, num value);
/* Whether R has a value from LOW to HIGH. */
bool irange_meets(range r, num low, num high);
/* Whether A and B, of one type, share a value. */
bool irange_overlaps(range a, range b);

/* R is not empty. */
static inline num irange_low(range r)
{
    return r->parts[0].low;
}

/* R is not empty. */
static inline num irange_high(range r)
{
    return r->parts[r->count - 1].high;
}

/* R is not empty. */
static inline interval irange_hull(range r)
{
    interval hull = {irange_low(r), irange_high(r)};
    return hull;
}

/* The same, but an empty range gives the bounds of its type. */
static inline interval irange_hull_or_type(range r)
{
    return irange_hull(range_is_empty(r) ? r->type->varying : r);
}

/* False for any frange. */
static inline bool irange_is_constant(range r)
{
    return r->count == 1 && r->type->kind != TYPE_FLOAT &&
           num_eq(r->parts[0].low, r->parts[0].high);
}

/* Whether R is one integer, or one floating number but for NaNs and the sign of zero. */
static inline bool range_is_one_number(range r)
{
    return r->type->kind == TYPE_FLOAT ? r->count && r->real.low == r->real.high
                                       : irange_is_constant(r);
}

/* Whether R leaves nothing to find out: it is empty, or one integer. */
static inline bool range_is_decided(range r)
{
    return range_is_empty(r) || irange_is_constant(r);
}

/* Whether R, which is not empty, has no value but 0 and 1. */
static inline bool irange_is_truth_value(range r)
{
    return irange_low(r) >= 0 && irange_high(r) <= 1;
}

/* Whether each value of R is a value of TYPE.  R is not empty. */
static inline bool irange_fits(range r, const range_type *type)
{
    return num_le(type->min, irange_low(r)) && num_le(irange_high(r), type->max);
}

/* Collects any number of intervals in any order.  Past MAX_INTERVALS, the smallest gaps are
   filled. */
typedef struct irange_builder {
    const range_type *type;
    unsigned count;
    /* A gap has been filled, and BITS are what all the values added have in common. */
    bool is_capped;
    known_bits bits;
    /* Ascending and not adjacent. */
    interval parts[2 * MAX_INTERVALS];
} irange_builder;

static inline void irange_begin(irange_builder *builder, const range_type *type)
{
    builder->type = type;
    builder->count = 0;
    builder->is_capped = false;
}

/* Adds the values from LOW to HIGH that the type has. */
void irange_add(irange_builder *builder, num low, num high);
/* Adds the values from LOW to HIGH, modulo 2^precision. */
void irange_add_wrapped(irange_builder *builder, num low, num high);
range irange_finish(irange_builder *builder);
/* Keeps only the values that agree with BITS. */
range irange_finish_with_bits(irange_builder *builder, known_bits bits);

/* Adds an interval that is not empty.  A builder that is never finished may be given values beyond
   its type. */
void irange_insert(irange_builder *builder, num low, num high);
/* Fills gaps until MAX_INTERVALS parts are left.  If BOUND is given, fills only gaps that lie
   inside one of its intervals. */
void irange_cap(irange_builder *builder, range bound);

#endif
