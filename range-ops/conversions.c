/* Conversions between integer types, and finding the exact values behind a wrapped result. */
#include "range-ops/operators.h"

/* A period is a run of 2^precision integers that wraps onto a type once; period 0 is the type. */
enum { MAX_EXACT_PERIODS = 4 };

range irange_cast(range r, const range_type *type)
{
    if (r->type == type)
        return r;
    if (range_is_empty(r))
        return type->empty;
    if (range_is_varying(r) && r->type->precision >= type->precision)
        return type->varying;
    if (r->count == 1 && !r->has_bits && irange_fits(r, type))
        return irange_between(type, irange_low(r), irange_high(r));
    irange_builder out;
    irange_begin(&out, type);
    for (unsigned i = 0; i < r->count; i++)
        irange_add_wrapped(&out, r->parts[i].low, r->parts[i].high);
    return r->has_bits ? irange_finish_with_bits(&out, r->bits) : irange_finish(&out);
}

static void add_within(irange_builder *out, num low, num high, const interval *hull)
{
    low = num_max(low, hull->low);
    high = num_min(high, hull->high);
    if (num_le(low, high))
        irange_insert(out, low, high);
}

/* Adds the copies of RESULT in the periods from FIRST to LAST; several make one interval. */
static void add_periods(irange_builder *out, range result, num first, num last,
                        const interval *hull)
{
    arena *memory = type_arena(result->type);
    num start = num_shl(memory, first, result->type->precision);
    if (!num_eq(first, last)) {
        num end = num_shl(memory, last, result->type->precision);
        add_within(out, num_add(memory, start, irange_low(result)),
                   num_add(memory, end, irange_high(result)), hull);
        return;
    }
    for (unsigned i = 0; i < result->count; i++)
        add_within(out, num_add(memory, start, result->parts[i].low),
                   num_add(memory, start, result->parts[i].high), hull);
}

/* The last of the periods from FIRST on that are merged into one interval.  Small numbers of either
   sign are the likely ones, so their periods are kept separate; in an unsigned hull the negative
   ones are at the top. */
static num end_of_run(const range_type *type, num first, num last, const interval *hull)
{
    int reach = type->is_signed;
    if (first < -1)
        return num_min(last, -2);
    if (first <= reach)
        return first;
    return hull->low < 0 ? last : num_max(first, num_sub(type_arena(type), last, reach + 1));
}

void exact_results(irange_builder *out, range result, bool wraps, interval hull)
{
    const range_type *type = result->type;
    arena *memory = type_arena(type);
    irange_begin(out, type);
    if (!wraps || type_holds(type, hull)) {
        for (unsigned i = 0; i < result->count; i++)
            add_within(out, result->parts[i].low, result->parts[i].high, &hull);
        return;
    }
    num below = num_shr(memory, num_sub(memory, irange_high(result), hull.low), type->precision);
    num first = num_neg(memory, below);
    num last = num_shr(memory, num_sub(memory, hull.high, irange_low(result)), type->precision);
    bool is_exact = num_sub(memory, last, first) < MAX_EXACT_PERIODS;
    while (num_le(first, last)) {
        num end = is_exact ? first : end_of_run(type, first, last, &hull);
        add_periods(out, result, first, end, &hull);
        first = num_add(memory, end, 1);
    }
}

range conversion_fold(const operation *op, const range *operands)
{
    return irange_cast(operands[0], op->type);
}

range conversion_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which];
    if (range_is_varying(result))
        return operand;
    if (operand->type->precision == op->type->precision)
        return range_intersect(operand, irange_cast(result, operand->type));

    bool fits = irange_fits(operand, op->type);
    if (fits && result->count == 1 && !result->has_bits)
        return irange_clamp(operand, irange_low(result), irange_high(result));
    bool narrows = !fits && operand->type->precision > op->type->precision;
    known_bits bits = bits_any();
    if (result->has_bits || narrows)
        bits =
            bits_keep_low(type_arena(op->type), irange_extended_bits(result), op->type->precision);
    if (narrows && irange_is_constant(result))
        return irange_with_bits(operand, bits);
    irange_builder sources;
    exact_results(&sources, result, true, irange_hull(operand));
    sources.type = operand->type;
    return range_intersect(operand, irange_finish_with_bits(&sources, bits));
}

bool conversion_may_overflow(const operation *op, const range *operands)
{
    return !irange_fits(operands[0], op->type);
}
