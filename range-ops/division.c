/* Quotients and remainders, in every way of rounding.  A divisor of zero gives no value. */
#include "range-ops/operators.h"

static rounding rounding_of(opcode code)
{
    switch (code) {
    case OP_FLOOR_DIV:
    case OP_FLOOR_MOD:
        return ROUND_DOWN;
    case OP_CEIL_DIV:
    case OP_CEIL_MOD:
        return ROUND_UP;
    case OP_ROUND_DIV:
    case OP_ROUND_MOD:
        return ROUND_NEAREST;
    default:
        return ROUND_TO_ZERO;
    }
}

/* The rounding that does to -X what MODE does to X. */
static rounding mirrored(rounding mode)
{
    return mode == ROUND_DOWN ? ROUND_UP : mode == ROUND_UP ? ROUND_DOWN : mode;
}

/* Rounding a quotient up leaves a negative remainder, which an unsigned type cannot hold. */
static bool remainder_may_wrap(const operation *op)
{
    return !op->type->is_signed && (op->code == OP_CEIL_MOD || op->code == OP_ROUND_MOD);
}

bool division_may_overflow(const operation *op, const range *operands)
{
    return remainder_may_wrap(op) ||
           (irange_contains(operands[1], -1) && irange_contains(operands[0], op->type->min));
}

/* B has one sign and no zero.  The result is empty if an exact division has none. */
static interval quotients(const operation *op, const interval *a, const interval *b)
{
    arena *memory = type_arena(op->type);
    interval of = b->low < 0 ? negated(memory, a) : *a, by = magnitudes(memory, b);
    bool is_exact = op->code == OP_EXACT_DIV;
    rounding mode = rounding_of(op->code);
    return (interval){
        num_div(memory, of.low, of.low < 0 ? by.low : by.high, is_exact ? ROUND_UP : mode),
        num_div(memory, of.high, of.high < 0 ? by.high : by.low, is_exact ? ROUND_DOWN : mode)};
}

static void add_quotients(irange_builder *out, const operation *op, const interval *a,
                          const interval *b)
{
    interval sides[2];
    for (unsigned i = 0, count = split_by_sign(b, 1, sides); i < count; i++) {
        interval exact = quotients(op, a, &sides[i]);
        add_results(out, op, exact.low, exact.high);
    }
}

/* Whether dividing A by B is a shift to the right. */
static bool is_shift(const operation *op, range a, range b)
{
    bool rounds_down = op->code == OP_FLOOR_DIV || (op->code == OP_DIV && irange_low(a) >= 0);
    return rounds_down && irange_is_constant(b) && irange_low(b) > 0 &&
           num_popcount(irange_low(b)) == 1;
}

range quotient_fold(const operation *op, const range *operands)
{
    range a = operands[0], b = operands[1];
    if (range_is_varying(a) && irange_contains(b, 1))
        return a;
    arena *memory = type_arena(op->type);
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pieces(&out, op, a, b, add_quotients);
    if (a->has_bits && is_shift(op, a, b))
        return irange_finish_with_bits(&out, bits_shr(memory, a->bits, num_ctz(irange_low(b))));
    if (a->has_bits && op->code == OP_EXACT_DIV && irange_is_constant(b) && irange_low(b) != 0)
        return irange_finish_with_bits(
            &out, bits_cofactor(memory, a->bits, irange_low(b), op->type->precision));
    return irange_finish(&out);
}

/* The least number that gives QUOTIENT when divided by DIVISOR, which is positive. */
static num least_dividend(const operation *op, rounding mode, num quotient, num divisor)
{
    arena *memory = type_arena(op->type);
    num multiple = num_mul(memory, quotient, divisor), slack = num_sub(memory, divisor, 1);
    if (op->code == OP_EXACT_DIV || mode == ROUND_DOWN || (mode == ROUND_TO_ZERO && quotient > 0))
        return multiple;
    if (mode == ROUND_NEAREST)
        slack = num_shr(memory, quotient > 0 ? divisor : slack, 1);
    return num_sub(memory, multiple, slack);
}

static num least_dividend_among(const operation *op, rounding mode, num quotient,
                                const interval *divisors)
{
    return least_dividend(op, mode, quotient, quotient > 0 ? divisors->low : divisors->high);
}

static void add_dividends(irange_builder *out, const operation *op, const interval *quotient,
                          const interval *divisor)
{
    arena *memory = type_arena(op->type);
    rounding mode = rounding_of(op->code);
    interval sides[2];
    for (unsigned i = 0, count = split_by_sign(divisor, 1, sides); i < count; i++) {
        interval by = magnitudes(memory, &sides[i]);
        num least = least_dividend_among(op, mode, quotient->low, &by);
        num least_negated =
            least_dividend_among(op, mirrored(mode), num_neg(memory, quotient->high), &by);
        if (sides[i].low < 0)
            irange_add(out, least_negated, num_neg(memory, least));
        else
            irange_add(out, least, num_neg(memory, least_negated));
    }
}

/* For a division that truncates. */
static void add_divisors(irange_builder *out, const operation *op, const interval *quotient,
                         const interval *dividend)
{
    arena *memory = type_arena(op->type);
    interval times = magnitudes(memory, quotient), total = magnitudes(memory, dividend);
    num too_small = num_div(memory, total.low, num_add(memory, times.high, 1), ROUND_DOWN);
    interval size = {num_add(memory, too_small, 1),
                     times.low == 0 ? op->type->mask
                                    : num_div(memory, total.high, times.low, ROUND_DOWN)};
    bool up = quotient->high > 0, down = quotient->low < 0;
    if (times.low == 0 || (up && dividend->high > 0) || (down && dividend->low < 0))
        irange_add(out, size.low, size.high);
    if (times.low == 0 || (up && dividend->low < 0) || (down && dividend->high > 0))
        irange_add(out, num_neg(memory, size.high), num_neg(memory, size.low));
}

static known_bits dividend_bits(const operation *op, range result, const range *operands)
{
    arena *memory = type_arena(op->type);
    range divisor = operands[1];
    if (op->code == OP_EXACT_DIV && may_know_low_bits(divisor))
        return bits_mul(memory, irange_extended_bits(result), irange_extended_bits(divisor),
                        op->type->precision);
    if (!result->has_bits || !is_shift(op, operands[0], divisor))
        return bits_any();
    known_bits dropped = {0, num_sub(memory, irange_low(divisor), 1)};
    return bits_or(memory, bits_shl(memory, result->bits, num_ctz(irange_low(divisor))), dropped);
}

range quotient_solve(const operation *op, unsigned which, range result, const range *operands)
{
    if (which == 1 && rounding_of(op->code) != ROUND_TO_ZERO)
        return irange_without(solve_by_trial(op, which, result, operands), 0);
    interval hull = {op->type->min, op->type->max};
    if (division_may_overflow(op, operands))
        hull.high = num_neg(type_arena(op->type), hull.low);
    irange_builder exact, out;
    exact_results(&exact, result, overflow_yields_value(op->overflow), hull);
    irange_begin(&out, op->type);
    apply_to_pairs(&out, op, parts_built(&exact), parts_of(operands[1 - which]),
                   which == 0 ? add_dividends : add_divisors);
    known_bits bits = which == 0 ? dividend_bits(op, result, operands) : bits_any();
    return range_intersect(operands[which], irange_finish_with_bits(&out, bits));
}

/* What a remainder can be, going by the signs and sizes of A and B, each of one sign. */
static interval remainder_limits(const operation *op, const interval *a, const interval *b)
{
    arena *memory = type_arena(op->type);
    rounding mode = rounding_of(op->code);
    num divisor = magnitudes(memory, b).high;
    if (mode == ROUND_NEAREST) {
        num half = num_shr(memory, divisor, 1);
        return (interval){num_neg(memory, half), half};
    }
    bool is_negative = mode == ROUND_TO_ZERO ? a->low < 0 : (b->low < 0) == (mode == ROUND_DOWN);
    num most = num_sub(memory, divisor, 1);
    if (is_negative == (a->low < 0))
        most = num_min(most, magnitudes(memory, a).high);
    return is_negative ? (interval){num_neg(memory, most), 0} : (interval){0, most};
}

/* A and B each have one sign, and B has no zero. */
static void add_signed_remainders(irange_builder *out, const operation *op, const interval *a,
                                  const interval *b)
{
    arena *memory = type_arena(op->type);
    interval limits = remainder_limits(op, a, b), times = quotients(op, a, b);
    if (num_sub(memory, times.high, times.low) > 1) {
        add_results(out, op, limits.low, limits.high);
        return;
    }
    for (num q = times.low; num_le(q, times.high); q = num_add(memory, q, 1)) {
        num least = num_mul(memory, q, q < 0 ? b->high : b->low);
        num most = num_mul(memory, q, q < 0 ? b->low : b->high);
        add_results(out, op, num_max(limits.low, num_sub(memory, a->low, most)),
                    num_min(limits.high, num_sub(memory, a->high, least)));
    }
}

static void add_remainders(irange_builder *out, const operation *op, const interval *a,
                           const interval *b)
{
    interval dividends[2], divisors[2];
    unsigned dividend_count = split_by_sign(a, 0, dividends);
    unsigned divisor_count = split_by_sign(b, 1, divisors);
    for (unsigned i = 0; i < dividend_count; i++)
        for (unsigned j = 0; j < divisor_count; j++)
            add_signed_remainders(out, op, &dividends[i], &divisors[j]);
}

/* A dividend and its remainder differ by a multiple of the divisor, so they share as many low bits
   as it has trailing zeros. */
static known_bits shared_low_bits(range r, range divisor)
{
    if (!may_know_low_bits(divisor))
        return bits_any();
    arena *memory = type_arena(r->type);
    unsigned zeros = bits_low_zeros(memory, irange_extended_bits(divisor), r->type->precision);
    return bits_keep_low(memory, irange_extended_bits(r), zeros);
}

range remainder_fold(const operation *op, const range *operands)
{
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pieces(&out, op, operands[0], operands[1], add_remainders);
    if (range_is_varying(operands[0]))
        return irange_finish(&out);
    return irange_finish_with_bits(&out, shared_low_bits(operands[0], operands[1]));
}

/* The hull of the numbers in PART whose remainder by DIVISOR is in REST.  Nothing is negative, and
   REST lies below DIVISOR. */
static interval leaving(arena *memory, interval part, const interval *rest, num divisor)
{
    num at_low = num_mod(memory, part.low, divisor, ROUND_DOWN);
    num at_high = num_mod(memory, part.high, divisor, ROUND_DOWN);
    num up = num_lt(rest->high, at_low) ? num_add(memory, rest->low, divisor)
                                        : num_max(rest->low, at_low);
    num down = num_lt(at_high, rest->low) ? num_sub(memory, rest->high, divisor)
                                          : num_min(rest->high, at_high);
    return (interval){num_add(memory, part.low, num_sub(memory, up, at_low)),
                      num_add(memory, part.high, num_sub(memory, down, at_high))};
}

/* Adds the values of DIVIDEND, which has one sign, whose truncated remainder can be in RESULT. */
static void add_leaving(irange_builder *out, const interval *dividend, range result, range divisor)
{
    arena *memory = type_arena(out->type);
    bool is_negative = dividend->low < 0;
    interval divisors = irange_hull(divisor);
    num largest = magnitudes(memory, &divisors).high;
    for (unsigned i = 0; i < result->count; i++) {
        interval rest = is_negative ? negated(memory, &result->parts[i]) : result->parts[i];
        rest = (interval){num_max(rest.low, 0), num_min(rest.high, num_sub(memory, largest, 1))};
        if (num_lt(rest.high, rest.low))
            continue;
        interval size = magnitudes(memory, dividend);
        if (is_point(&divisors))
            size = leaving(memory, size, &rest, largest);
        else
            size.low = num_max(size.low, rest.low);
        if (is_negative)
            size = negated(memory, &size);
        irange_add(out, size.low, size.high);
    }
}

/* A divisor is larger than the remainder that it leaves. */
static range solve_modulus(const operation *op, range result, range divisor)
{
    if (remainder_may_wrap(op))
        return irange_without(divisor, 0);
    arena *memory = type_arena(op->type);
    num least = op->type->mask;
    for (unsigned i = 0; i < result->count; i++)
        least = num_min(least, magnitudes(memory, &result->parts[i]).low);
    irange_builder out;
    irange_begin(&out, op->type);
    irange_add(&out, op->type->min, num_not(memory, least));
    irange_add(&out, num_add(memory, least, 1), op->type->max);
    return range_intersect(divisor, irange_finish(&out));
}

range remainder_solve(const operation *op, unsigned which, range result, const range *operands)
{
    if (which == 1)
        return solve_modulus(op, result, operands[1]);
    range dividend = operands[0], divisor = operands[1];
    known_bits bits = shared_low_bits(result, divisor);
    if (op->code != OP_MOD)
        return irange_with_bits(solve_by_trial(op, which, result, operands), bits);
    irange_builder out;
    irange_begin(&out, op->type);
    interval hull = irange_hull(dividend), sides[2];
    for (unsigned i = 0, count = split_by_sign(&hull, 0, sides); i < count; i++)
        add_leaving(&out, &sides[i], result, divisor);
    return range_intersect(dividend, irange_finish_with_bits(&out, bits));
}
