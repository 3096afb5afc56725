#include "range-ops/float-set.h"

/* The least normal number if subnormal ones may be flushed to zero; otherwise 0. */
static double least_unflushed(const float_format *format)
{
    return format->may_flush ? ldexp(1, format->min_exponent - 1) : 0;
}

float_set set_flushed(const float_format *format, float_set s)
{
    double normal = least_unflushed(format);
    return (float_set){s.low > 0 && s.low < normal ? 0.0 : s.low,
                       s.high < 0 && s.high > -normal ? -0.0 : s.high, s.nan};
}

static double low_before_flushing(const float_format *format, float_set s)
{
    bool has_negative_zero = signbit(s.low) && s.high >= 0;
    return has_negative_zero && format->may_flush
               ? bound_min(s.low, grid_step(format, -least_unflushed(format), ROUND_UP))
               : s.low;
}

float_set set_before_flushing(const float_format *format, float_set s)
{
    return (float_set){low_before_flushing(format, s), -low_before_flushing(format, set_negate(s)),
                       s.nan};
}

/* The library rounds to integers in software, and no processor flushes a format that is wider than
   double. */
bool op_sees_subnormals(const operation *op)
{
    return op->code == OP_FLOOR || op->code == OP_CEIL || op->code == OP_RINT ||
           (op->code == OP_CONVERT && !op->type->format.may_flush);
}

/* Rounding keeps the sign, so nothing negative becomes +0.0. */
static double low_before_rounding(const float_format *format, double low)
{
    return low == 0 && !signbit(low) ? low : grid_step(format, low, ROUND_DOWN);
}

float_span span_before_rounding(const float_format *format, float_set s)
{
    if (!set_has_numbers(s))
        return span_of(s);
    s = set_before_flushing(format, s);
    double low = low_before_rounding(format, s.low);
    double high = -low_before_rounding(format, -s.high);
    return (float_span){low, high, low != s.low, high != s.high};
}

/* With excess precision, one use may see the value rounded to the format and another unrounded.
   Both lie on the same side of any point of the grid, but either may equal it. */
static double lowest_at_any_use(const float_format *format, double low, bool open)
{
    double rounded = grid_round(format, low, ROUND_DOWN);
    if (!open && rounded == low)
        return format->excess_precision ? low_before_rounding(format, low) : low;
    if (format->excess_precision || format_exceeds_double(format))
        return rounded == 0 ? 0.0 : rounded;
    return grid_step(format, rounded, ROUND_UP);
}

float_set set_seen_in(range r, float_span seen)
{
    bool open = seen.open_low || seen.open_high;
    if (open ? seen.low >= seen.high : bound_below(seen.high, seen.low))
        return set_without_numbers(false);
    const float_format *format = &r->type->format;
    float_set possible = {lowest_at_any_use(format, seen.low, seen.open_low),
                          -lowest_at_any_use(format, -seen.high, seen.open_high), false};
    return set_intersect(set_of(r), possible);
}
