/* An frange as a plain value, for the operators to work on without allocating.

   A set holds every real number between its bounds, not only those of a format.  That is what
   makes it right for a product that is fused into an addition, and for excess precision. */
#ifndef RANGER_FLOAT_SET_H
#define RANGER_FLOAT_SET_H

#include "range-ops/float-bound.h"
#include "range-ops/ops.h"

/* Without numbers the bounds are +Inf and -Inf, so that a union needs no special case. */
typedef struct float_set {
    double low, high;
    bool nan;
} float_set;

/* What is known of one use of a value.  An open bound is excluded; if it is a zero, both are. */
typedef struct float_span {
    double low, high;
    bool open_low, open_high;
} float_span;

static inline float_set set_without_numbers(bool nan)
{
    return (float_set){INFINITY, -INFINITY, nan};
}

static inline float_set set_between(double low, double high, bool nan)
{
    return bound_below(high, low) ? set_without_numbers(nan) : (float_set){low, high, nan};
}

static inline float_set set_of(range r)
{
    return r->count ? (float_set){r->real.low, r->real.high, r->maybe_nan}
                    : set_without_numbers(r->maybe_nan);
}

static inline float_set set_with_nan(float_set s, bool nan)
{
    return (float_set){s.low, s.high, nan};
}

static inline bool set_has_numbers(float_set s)
{
    return s.low <= s.high;
}

static inline bool set_has_zero(float_set s)
{
    return s.low <= 0 && s.high >= 0;
}

static inline bool set_has_infinity(float_set s)
{
    return s.low == -INFINITY || s.high == INFINITY;
}

static inline float_set set_union(float_set a, float_set b)
{
    return (float_set){bound_min(a.low, b.low), bound_max(a.high, b.high), a.nan || b.nan};
}

static inline float_set set_intersect(float_set a, float_set b)
{
    return set_between(bound_max(a.low, b.low), bound_min(a.high, b.high), a.nan && b.nan);
}

static inline float_set set_negate(float_set s)
{
    return (float_set){-s.high, -s.low, s.nan};
}

static inline float_set set_negate_if(bool negative, float_set s)
{
    return negative ? set_negate(s) : s;
}

/* The magnitudes of the numbers of one sign. */
static inline float_set set_side(float_set s, bool negative)
{
    return set_intersect(set_negate_if(negative, s), (float_set){0.0, INFINITY, false});
}

/* A NaN may have either sign. */
static inline bool set_may_have_sign(float_set s, bool negative)
{
    return s.nan || set_has_numbers(set_side(s, negative));
}

static inline float_set set_abs(float_set s)
{
    return set_with_nan(set_union(set_side(s, false), set_side(s, true)), s.nan);
}

/* The numbers that compare between LOW and HIGH: a bound of zero includes both zeros. */
static inline float_span span_comparing(double low, double high)
{
    return (float_span){low == 0 ? -0.0 : low, high == 0 ? 0.0 : high, false, false};
}

static inline float_span span_of(float_set s)
{
    return (float_span){s.low, s.high, false, false};
}

static inline float_span span_negate_if(bool negative, float_span s)
{
    return negative ? (float_span){-s.high, -s.low, s.open_high, s.open_low} : s;
}

/* S, with the zeros that its subnormal numbers may be flushed to. */
float_set set_flushed(const float_format *format, float_set s);
/* S, with the subnormal numbers that its zeros may stand for. */
float_set set_before_flushing(const float_format *format, float_set s);
/* Whether OP may be carried out on the bits of its operand, and so see a subnormal number that
   arithmetic reads as zero. */
bool op_sees_subnormals(const operation *op);

/* The exact results that can be rounded or flushed to a number of S, which lies on FORMAT's grid.
 */
float_span span_before_rounding(const float_format *format, float_set s);
/* The numbers that R's value can be at any of its uses, given that one use found it in SEEN. */
float_set set_seen_in(range r, float_span seen);
/* R if it equals S, whose bounds lie on the grid; otherwise a range of R's type. */
range set_to_range(range r, float_set s);

/* The products of A and B, fused or not. */
float_set set_mul(float_set a, float_set b);

#endif
