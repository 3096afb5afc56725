/* Floating operators backwards.  The result is widened to the exact results that round to it, the
   operator is inverted on those, and set_seen_in turns that into values of the operand.

   Each function takes the operand X, and returns the values of it that remain. */
#include "range-ops/frange.h"

#include "range-ops/float-set.h"

static const float_span FINITE = {-INFINITY, INFINITY, true, true};
static const float_span ZERO = {0.0, 0.0, false, false};
static const float_span INFINITE = {INFINITY, INFINITY, false, false};

static float_set on_side(range x, bool negative, float_span magnitudes)
{
    return set_seen_in(x, span_negate_if(negative, magnitudes));
}

static float_set on_both_sides(range x, float_span magnitudes)
{
    return set_union(on_side(x, false, magnitudes), on_side(x, true, magnitudes));
}

/* CORNER, or LIMIT if the inverse operation was invalid, as 0 / 0 is. */
static double or_else(double corner, double limit)
{
    return isnan(corner) ? limit : corner;
}

/* Solves `X + OTHER`, or `-X + OTHER` if NEGATED.  X may be a fused product that was never rounded,
   so the bounds are closed and lie on the grid, which keeps them from being moved inwards. */
static float_set solve_term(range x, bool negated, float_set other, float_set result)
{
    const float_format *format = &x->type->format;
    if (result.nan && other.nan)
        return set_of(x);
    float_set kept = set_without_numbers(false);
    /* If OTHER is a single infinity, so is every sum that is not a NaN. */
    bool reachable = !isinf(other.low) || other.low != other.high ||
                     set_has_numbers(set_intersect(other, result));
    if (reachable && set_has_numbers(result) && set_has_numbers(other)) {
        float_span sum = span_before_rounding(format, result);
        double low = or_else(bound_add(sum.low, -other.high, ROUND_DOWN), -INFINITY);
        double high = or_else(bound_add(sum.high, -other.low, ROUND_UP), INFINITY);
        kept = on_side(x, negated,
                       span_comparing(grid_round(format, low, ROUND_DOWN),
                                      grid_round(format, high, ROUND_UP)));
    }
    if (result.nan && other.low == -INFINITY)
        kept = set_union(kept, on_side(x, negated, INFINITE));
    if (result.nan && other.high == INFINITY)
        kept = set_union(kept, on_side(x, !negated, INFINITE));
    return set_with_nan(kept, result.nan);
}

typedef enum { FACTOR, DIVIDEND, DIVISOR } scaling_role;

/* Solves a product or a quotient for the operand in ROLE.  All values are magnitudes. */
static float_span unscale(scaling_role role, float_span exact, float_set other)
{
    float_span x = exact;
    switch (role) {
    case FACTOR:
        x.low = bound_div(exact.low, other.high, ROUND_DOWN);
        x.high = bound_div(exact.high, other.low, ROUND_UP);
        break;
    case DIVIDEND:
        x.low = bound_mul(exact.low, other.low, ROUND_DOWN);
        x.high = bound_mul(exact.high, other.high, ROUND_UP);
        break;
    case DIVISOR:
        x = (float_span){bound_div(other.low, exact.high, ROUND_DOWN),
                         bound_div(other.high, exact.low, ROUND_UP), exact.open_high,
                         exact.open_low};
        break;
    }
    /* An invalid corner allows everything, unless the result excludes it. */
    x.low = or_else(x.low, x.open_low ? INFINITY : 0.0);
    x.high = or_else(x.high, x.open_high ? 0.0 : INFINITY);
    /* Leave out what could only give a NaN. */
    bool only_zero = other.high == 0, only_infinite = other.low == INFINITY;
    x.open_low |= x.low == 0 && (role == FACTOR ? only_infinite : only_zero);
    x.open_high |= x.high == INFINITY && (role == FACTOR ? only_zero : only_infinite);
    return x;
}

static float_set solve_scaling(range x, scaling_role role, float_set other, float_set result)
{
    if (result.nan && other.nan)
        return set_of(x);
    float_set kept = set_without_numbers(result.nan);
    for (unsigned signs = 0; signs < 4; signs++) {
        bool result_negative = signs & 1, other_negative = signs & 2;
        float_set r = set_side(result, result_negative), y = set_side(other, other_negative);
        if (!set_has_numbers(r) || !set_has_numbers(y))
            continue;
        float_span magnitudes = unscale(role, span_before_rounding(&x->type->format, r), y);
        kept = set_union(kept, on_side(x, result_negative != other_negative, magnitudes));
    }
    if (result.nan && set_has_zero(other))
        kept = set_union(kept, on_both_sides(x, role == FACTOR ? INFINITE : ZERO));
    if (result.nan && set_has_infinity(other))
        kept = set_union(kept, on_both_sides(x, role == FACTOR ? ZERO : INFINITE));
    return kept;
}

static float_set solve_fma(unsigned which, float_set result, const range *operands)
{
    range x = operands[which];
    if (which == 2)
        return solve_term(x, false, set_mul(set_of(operands[0]), set_of(operands[1])), result);
    float_set product = solve_term(x->type->varying, false, set_of(operands[2]), result);
    return solve_scaling(x, FACTOR, set_of(operands[1 - which]), product);
}

static float_set solve_square(range x, float_set result)
{
    float_set squares = set_side(result, false);
    if (!set_has_numbers(squares))
        return set_without_numbers(result.nan);
    float_span root = span_before_rounding(&x->type->format, squares);
    root.low = bound_sqrt(root.low, ROUND_DOWN);
    root.high = bound_sqrt(root.high, ROUND_UP);
    return set_with_nan(on_both_sides(x, root), result.nan);
}

static float_set solve_sqrt(range x, float_set result)
{
    float_set kept = set_without_numbers(result.nan), roots = set_side(result, false);
    if (set_has_numbers(roots)) {
        float_span square = span_before_rounding(&x->type->format, roots);
        square.low = bound_mul(square.low, square.low, ROUND_DOWN);
        square.high = bound_mul(square.high, square.high, ROUND_UP);
        kept = set_union(kept, set_seen_in(x, square));
    }
    if (set_side(result, true).low == 0)
        kept = set_union(kept, on_side(x, true, ZERO));
    if (result.nan)
        kept = set_union(kept, set_seen_in(x, (float_span){-INFINITY, 0, false, true}));
    return kept;
}

/* Either X is the result, or the other operand is and X lies beyond it. */
static float_set solve_extremum(opcode code, range x, float_set other, float_set result)
{
    bool maximum = code == OP_MAX || code == OP_FMAX,
         skips_nan = code == OP_FMIN || code == OP_FMAX;
    if (result.nan && other.nan && !skips_nan)
        return set_of(x);
    double limit = other.nan ? INFINITY : set_negate_if(maximum, other).high;
    float_set kept = set_intersect(set_seen_in(x, span_of(result)),
                                   on_side(x, maximum, span_comparing(-INFINITY, limit)));
    kept.nan = result.nan && (other.nan || !skips_nan);
    float_set winners = set_negate_if(maximum, set_intersect(other, result));
    if (!set_has_numbers(winners))
        return kept;
    float_set losers = on_side(x, maximum, span_comparing(winners.low, INFINITY));
    return set_union(kept, set_with_nan(losers, true));
}

static float_set solve_magnitude(range x, float_set magnitudes)
{
    return set_with_nan(on_both_sides(x, span_of(set_side(magnitudes, false))), magnitudes.nan);
}

static float_set solve_sign(range x, bool may_be_positive, bool may_be_negative)
{
    float_span signs = {may_be_negative ? -INFINITY : 0.0, may_be_positive ? INFINITY : -0.0, false,
                        false};
    return set_with_nan(set_seen_in(x, signs), true);
}

static float_set solve_copysign(range x, unsigned which, float_set other, float_set result)
{
    float_set kept = set_without_numbers(false);
    for (int negative = 0; negative < 2; negative++) {
        float_set side = set_with_nan(set_side(result, negative), result.nan);
        if (which == 0 && set_may_have_sign(other, negative))
            kept = set_union(kept, solve_magnitude(x, side));
        float_set shared = set_intersect(side, set_abs(other));
        if (which == 1 && (shared.nan || set_has_numbers(shared)))
            kept = set_union(kept, solve_sign(x, !negative, negative));
    }
    return kept;
}

static float_set solve_wave(range x, float_set result)
{
    float_set kept = set_without_numbers(result.nan);
    if (set_has_numbers(result))
        kept = set_union(kept, set_seen_in(x, FINITE));
    return result.nan ? set_union(kept, on_both_sides(x, INFINITE)) : kept;
}

/* How far a magnitude can lie from the integer that it is rounded to. */
static float_span integral_reach(const operation *op, bool negative)
{
    const float_span to_zero = {0, 1, false, true}, from_zero = {-1, 0, true, false};
    switch (op->code) {
    case OP_FLOOR:
        return negative ? from_zero : to_zero;
    case OP_CEIL:
        return negative ? to_zero : from_zero;
    case OP_TRUNC:
        return to_zero;
    case OP_ROUND:
        return (float_span){-0.5, 0.5, false, true};
    default:
        return (float_span){-1, 1, true, true};
    }
}

static float_set solve_integral(const operation *op, range x, float_set result)
{
    float_set kept = set_without_numbers(result.nan);
    for (int negative = 0; negative < 2; negative++) {
        float_set side = set_side(result, negative);
        double first = ceil(side.low), last = floor(side.high);
        if (first > last)
            continue;
        float_span reach = integral_reach(op, negative);
        float_span magnitudes = {bound_max(bound_add(first, reach.low, ROUND_DOWN), 0.0),
                                 bound_max(bound_add(last, reach.high, ROUND_UP), 0.0),
                                 reach.open_low && first > 0 && isfinite(first),
                                 reach.open_high && isfinite(last)};
        kept = set_union(kept, on_side(x, negative, magnitudes));
    }
    return kept;
}

static float_set solve_format_change(range x, const float_format *to, float_set result)
{
    const float_format *from = &x->type->format;
    bool exact = from->digits <= to->digits && from->min_exponent >= to->min_exponent &&
                 from->max_exponent <= to->max_exponent;
    /* With the same exponent range, the new format may flush a subnormal number that the old one
       does not. */
    if (exact && from != to && from->min_exponent == to->min_exponent)
        result = set_before_flushing(to, result);
    float_span seen = exact ? span_of(result) : span_before_rounding(to, result);
    return set_with_nan(set_seen_in(x, seen), result.nan);
}

static float_span truncating_to_at_least(arena *memory, num n)
{
    bool open = n <= 0;
    num limit = open ? num_sub(memory, n, 1) : n;
    double low = bound_from_num(memory, limit, ROUND_DOWN);
    return (float_span){low, INFINITY, open || low != bound_from_num(memory, limit, ROUND_UP),
                        false};
}

static float_set truncating_from(range x, num low)
{
    return set_seen_in(x, truncating_to_at_least(type_arena(x->type), low));
}

static float_set truncating_up_to(range x, num high)
{
    arena *memory = type_arena(x->type);
    return on_side(x, true, truncating_to_at_least(memory, num_neg(memory, high)));
}

/* A NaN, or a number that does not fit, may have given any result. */
static float_set solve_truncation(range x, range result)
{
    arena *memory = type_arena(x->type);
    float_set fitting = set_intersect(truncating_from(x, irange_low(result)),
                                      truncating_up_to(x, irange_high(result)));
    float_set beyond = set_union(truncating_up_to(x, num_sub(memory, result->type->min, 1)),
                                 truncating_from(x, num_add(memory, result->type->max, 1)));
    return set_with_nan(set_union(fitting, beyond), true);
}

/* The least integer above LOW, which is finite. */
static num integer_above(arena *memory, double low)
{
    return num_add(memory, bound_to_num(memory, floor(low)), 1);
}

static range solve_integer(range x, range result)
{
    if (!result->count)
        return x->type->empty;
    arena *memory = type_arena(x->type);
    float_span exact = span_before_rounding(&result->type->format, set_of(result));
    num low = x->type->min, high = x->type->max;
    /* The only closed bounds that are finite are zeros, and 0 converts to +0.0. */
    if (isfinite(exact.low))
        low = exact.open_low ? integer_above(memory, exact.low) : 0;
    if (isfinite(exact.high))
        high = num_neg(memory, integer_above(memory, -exact.high));
    return range_intersect(x, irange_between(x->type, low, high));
}

static float_set solve_in_one_format(const operation *op, unsigned which, range x, float_set result,
                                     const range *operands)
{
    float_set other = set_of(operands[op_arity(op->code) == 2 ? 1 - which : which]);
    switch (op->code) {
    case OP_NEGATE:
        return set_with_nan(on_side(x, true, span_of(result)), result.nan);
    case OP_ABS:
        return solve_magnitude(x, result);
    case OP_ADD:
        return solve_term(x, false, other, result);
    case OP_SUB:
        return solve_term(x, which == 1, set_negate_if(which == 0, other), result);
    case OP_MUL:
        return solve_scaling(x, FACTOR, other, result);
    case OP_DIV:
        return solve_scaling(x, which == 0 ? DIVIDEND : DIVISOR, other, result);
    case OP_SQUARE:
        return solve_square(x, result);
    case OP_FMA:
        return solve_fma(which, result, operands);
    case OP_SQRT:
        return solve_sqrt(x, result);
    case OP_MIN:
    case OP_FMIN:
    case OP_MAX:
    case OP_FMAX:
        return solve_extremum(op->code, x, other, result);
    case OP_COPYSIGN:
        return solve_copysign(x, which, other, result);
    case OP_SIN:
    case OP_COS:
        return solve_wave(x, result);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND:
    case OP_RINT:
        return solve_integral(op, x, result);
    default:
        return set_of(x);
    }
}

range frange_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range x = operands[which];
    if (range_is_varying(result))
        return x;
    if (range_is_empty(result))
        return x->type->empty;
    if (x->type->kind != TYPE_FLOAT)
        return solve_integer(x, result);

    /* Solve for the operand's bits, subnormal numbers included, and then add the zeros that those
       may be read as. */
    range operand = x;
    bool sees_subnormals = op->type->kind == TYPE_FLOAT && op_sees_subnormals(op);
    if (sees_subnormals)
        x = set_to_range(x, set_before_flushing(&x->type->format, set_of(x)));

    float_set kept;
    if (op->code == OP_SIGNBIT)
        kept = solve_sign(x, irange_contains(result, 0), !range_within(result, op->type->zero));
    else if (op->type->kind != TYPE_FLOAT)
        kept = solve_truncation(x, result);
    else if (op->code == OP_CONVERT)
        kept = solve_format_change(x, &op->type->format, set_of(result));
    else
        kept = solve_in_one_format(op, which, x, set_of(result), operands);
    if (sees_subnormals)
        kept = set_intersect(set_flushed(&x->type->format, kept), set_of(operand));
    return set_to_range(operand, set_with_nan(kept, kept.nan && x->maybe_nan));
}
