#include "range-ops/float-set.h"

/* Rounding keeps the sign, so nothing negative becomes +0.0. */
static double low_before_rounding(const float_format *format, double low)
{
    return low == 0 && !signbit(low) ? low : grid_step(format, low, ROUND_DOWN);
}

float_span span_before_rounding(const float_format *format, float_set s)
{
    if (!set_has_numbers(s))
        return span_of(s);
    double low = low_before_rounding(format, s.low);
    double high = -low_before_rounding(format, -s.high);
    return (float_span){low, high, low != s.low, high != s.high};
}

/* With excess precision, one use may see the value rounded to the format and another not.  Both
   stay on the same side of a point of the grid, but either may land on it. */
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
