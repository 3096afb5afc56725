/* Exact arithmetic on single intervals, which are not empty. */
#ifndef RANGER_INTERVAL_H
#define RANGER_INTERVAL_H

#include "range-ops/range.h"

static inline interval interval_sum(arena *memory, const interval *a, const interval *b)
{
    return (interval){num_add(memory, a->low, b->low), num_add(memory, a->high, b->high)};
}

static inline interval interval_difference(arena *memory, const interval *a, const interval *b)
{
    return (interval){num_sub(memory, a->low, b->high), num_sub(memory, a->high, b->low)};
}

static inline interval interval_scaled(arena *memory, const interval *a, num factor)
{
    num from_low = num_mul(memory, a->low, factor), from_high = num_mul(memory, a->high, factor);
    return factor < 0 ? (interval){from_high, from_low} : (interval){from_low, from_high};
}

static inline interval interval_product(arena *memory, const interval *a, const interval *b)
{
    if (a->low >= 0 && b->low >= 0)
        return (interval){num_mul(memory, a->low, b->low), num_mul(memory, a->high, b->high)};
    interval by_low = interval_scaled(memory, a, b->low);
    if (num_eq(b->low, b->high))
        return by_low;
    interval by_high = interval_scaled(memory, a, b->high);
    return (interval){num_min(by_low.low, by_high.low), num_max(by_low.high, by_high.high)};
}

#endif
