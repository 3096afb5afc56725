/* Floating operators forwards.  Each encloses its exact results, and the enclosure is then rounded
   outwards to the result's format, so it also holds whatever rounding the program applies. */
#include "range-ops/frange.h"

#include "range-ops/float-set.h"

/* LOW and HIGH are the results at two corners of the operands' bounds.  One is a NaN only if an
   operand is a single zero or infinity; every valid result then equals the other corner. */
static float_set from_corners(double low, double high, double least)
{
    return set_between(isnan(low) ? INFINITY : low, isnan(high) ? least : high, false);
}

static float_set set_add(float_set a, float_set b)
{
    if (!set_has_numbers(a) || !set_has_numbers(b))
        return set_without_numbers(true);
    double low = bound_add(a.low, b.low, ROUND_DOWN);
    bool invalid =
        (a.low == -INFINITY && b.high == INFINITY) || (a.high == INFINITY && b.low == -INFINITY);
    return set_with_nan(from_corners(low, bound_add(a.high, b.high, ROUND_UP), -INFINITY),
                        a.nan || b.nan || invalid);
}

/* Multiplication and division are monotonic once both signs are fixed. */
static float_set scale(float_set a, float_set b, bool divide)
{
    bound_operator *apply = divide ? bound_div : bound_mul;
    float_set result = set_without_numbers(a.nan || b.nan);
    for (unsigned signs = 0; signs < 4; signs++) {
        bool a_negative = signs & 1, b_negative = signs & 2;
        float_set x = set_side(a, a_negative), y = set_side(b, b_negative);
        if (!set_has_numbers(x) || !set_has_numbers(y))
            continue;
        float_set magnitudes = from_corners(apply(x.low, divide ? y.high : y.low, ROUND_DOWN),
                                            apply(x.high, divide ? y.low : y.high, ROUND_UP), 0.0);
        result = set_union(result, set_negate_if(a_negative != b_negative, magnitudes));
    }
    result.nan |= set_has_zero(a) && (divide ? set_has_zero(b) : set_has_infinity(b));
    result.nan |= set_has_infinity(a) && (divide ? set_has_infinity(b) : set_has_zero(b));
    return result;
}

float_set set_mul(float_set a, float_set b)
{
    return scale(a, b, false);
}

static float_set set_square(float_set a)
{
    float_set x = set_abs(a);
    if (!set_has_numbers(x))
        return x;
    return (float_set){bound_mul(x.low, x.low, ROUND_DOWN), bound_mul(x.high, x.high, ROUND_UP),
                       x.nan};
}

static float_set set_sqrt(float_set a)
{
    bool nan = a.nan || a.low < 0;
    if (a.high < 0)
        return set_without_numbers(nan);
    return (float_set){bound_sqrt(bound_max(a.low, -0.0), ROUND_DOWN), bound_sqrt(a.high, ROUND_UP),
                       nan};
}

static float_set set_min(const operation *op, float_set a, float_set b)
{
    float_set result = set_without_numbers(false);
    if (set_has_numbers(a) && set_has_numbers(b))
        result = (float_set){bound_min(a.low, b.low), bound_min(a.high, b.high), false};
    if (set_has_zero(a) && set_has_zero(b))
        result = set_union(result, set_intersect(set_union(a, b), (float_set){-0.0, 0.0, false}));
    if (a.nan)
        result = set_union(result, b);
    if (b.nan)
        result = set_union(result, a);
    bool skips_nan = op->code == OP_FMIN || op->code == OP_FMAX;
    return set_with_nan(result, skips_nan ? a.nan && b.nan : a.nan || b.nan);
}

static float_set set_copysign(float_set a, float_set b)
{
    float_set result = set_without_numbers(false);
    for (int negative = 0; negative < 2; negative++)
        if (set_may_have_sign(b, negative))
            result = set_union(result, set_negate_if(negative, set_abs(a)));
    return result;
}

/* Sine and cosine are tracked for magnitudes up to WAVE_LIMIT, just below pi.  The other two
   constants enclose pi/2, the sine's peak. */
static const double WAVE_LIMIT = 3.125, BEFORE_PEAK = 1.57079632, AFTER_PEAK = 1.57079633;
/* How far a library's sine or cosine may be from the exact one, in epsilons of the format. */
enum { LIBRARY_ERROR = 4 };

static float_set with_library_error(const float_format *format, double low, double high)
{
    double error = LIBRARY_ERROR * grid_epsilon(format);
    return (float_set){bound_add(low, -error, ROUND_DOWN), bound_add(high, error, ROUND_UP), false};
}

static float_set small_sine(const float_format *format, float_set a)
{
    float_set result = set_without_numbers(false);
    for (int negative = 0; negative < 2; negative++) {
        float_set x = set_side(a, negative);
        if (!set_has_numbers(x))
            continue;
        double low = bound_min(bound_sin(x.low, ROUND_DOWN), bound_sin(x.high, ROUND_DOWN));
        double high = x.high <= BEFORE_PEAK ? bound_sin(x.high, ROUND_UP)
                      : x.low >= AFTER_PEAK ? bound_sin(x.low, ROUND_UP)
                                            : 1;
        float_set magnitudes = set_side(with_library_error(format, low, high), false);
        result = set_union(result, set_negate_if(negative, magnitudes));
    }
    return result;
}

static float_set set_wave(const float_format *format, opcode code, float_set a)
{
    bool nan = a.nan || set_has_infinity(a);
    float_set x = set_abs(a), result = {-1, 1, false};
    if (x.low == INFINITY)
        return set_without_numbers(nan);
    if (format->dynamic_rounding)
        result = with_library_error(format, -1, 1);
    else if (x.high <= WAVE_LIMIT && code == OP_SIN)
        result = set_intersect(result, small_sine(format, a));
    else if (x.high <= WAVE_LIMIT)
        result = set_intersect(result, with_library_error(format, bound_cos(x.high, ROUND_DOWN),
                                                          bound_cos(x.low, ROUND_UP)));
    return set_with_nan(result, nan);
}

static double to_integral(const operation *op, double value, rounding direction)
{
    switch (op->code) {
    case OP_FLOOR:
        return floor(value);
    case OP_CEIL:
        return ceil(value);
    case OP_TRUNC:
        return trunc(value);
    case OP_ROUND:
        return round(value);
    default:
        return direction == ROUND_UP ? ceil(value) : floor(value);
    }
}

static float_set set_integral(const operation *op, float_set a)
{
    return (float_set){copysign(to_integral(op, a.low, ROUND_DOWN), a.low),
                       copysign(to_integral(op, a.high, ROUND_UP), a.high), a.nan};
}

static float_set from_integer(range r)
{
    arena *memory = type_arena(r->type);
    return (float_set){bound_from_num(memory, irange_low(r), ROUND_DOWN),
                       bound_from_num(memory, irange_high(r), ROUND_UP), false};
}

/* In C a value that does not fit is undefined, but processors give some result and programs go
   on. */
static range to_integer(const range_type *type, float_set a)
{
    if (a.nan || set_has_infinity(a))
        return type->varying;
    num low = bound_to_num(type_arena(type), a.low), high = bound_to_num(type_arena(type), a.high);
    if (num_lt(low, type->min) || num_lt(type->max, high))
        return type->varying;
    return irange_between(type, low, high);
}

static range sign_bit(const range_type *type, float_set a)
{
    if (!set_may_have_sign(a, true))
        return type->zero;
    return set_may_have_sign(a, false) ? type->varying : type->nonzero;
}

static float_set exact_results(const operation *op, const range *operands)
{
    if (operands[0]->type->kind != TYPE_FLOAT)
        return from_integer(operands[0]);
    const float_format *format = &op->type->format;
    float_set a = set_of(operands[0]);
    if (op_sees_subnormals(op))
        a = set_before_flushing(&operands[0]->type->format, a);
    switch (op->code) {
    case OP_CONVERT:
        return a;
    case OP_NEGATE:
        return set_negate(a);
    case OP_ABS:
        return set_abs(a);
    case OP_ADD:
        return set_add(a, set_of(operands[1]));
    case OP_SUB:
        return set_add(a, set_negate(set_of(operands[1])));
    case OP_MUL:
    case OP_DIV:
        return scale(a, set_of(operands[1]), op->code == OP_DIV);
    case OP_SQUARE:
        return set_square(a);
    case OP_FMA:
        return set_add(set_mul(a, set_of(operands[1])), set_of(operands[2]));
    case OP_SQRT:
        return set_sqrt(a);
    case OP_MIN:
    case OP_FMIN:
        return set_min(op, a, set_of(operands[1]));
    case OP_MAX:
    case OP_FMAX:
        return set_negate(set_min(op, set_negate(a), set_negate(set_of(operands[1]))));
    case OP_COPYSIGN:
        return set_copysign(a, set_of(operands[1]));
    case OP_SIN:
    case OP_COS:
        return set_wave(format, op->code, a);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND:
    case OP_RINT:
        return set_integral(op, a);
    default:
        return set_of(op->type->varying);
    }
}

/* A shortcut for the usual case.  It loses precision only if the other operand is a single zero,
   infinity or NaN. */
static bool is_arithmetic_on_varying(opcode code, const range *operands)
{
    return (code == OP_ADD || code == OP_SUB || code == OP_MUL || code == OP_DIV) &&
           (range_is_varying(operands[0]) || range_is_varying(operands[1]));
}

/* Whether OP only copies an operand or changes its sign, which flushes nothing. */
static bool keeps_magnitude(const operation *op, const range *operands)
{
    opcode code = op->code;
    return code == OP_NEGATE || code == OP_ABS || code == OP_COPYSIGN || code == OP_MIN ||
           code == OP_MAX || code == OP_FMIN || code == OP_FMAX ||
           (code == OP_CONVERT && operands[0]->type == op->type);
}

range frange_fold(const operation *op, const range *operands)
{
    if (is_arithmetic_on_varying(op->code, operands))
        return op->type->varying;
    if (op->code == OP_SIGNBIT)
        return sign_bit(op->type, set_of(operands[0]));
    if (op->type->kind != TYPE_FLOAT)
        return to_integer(op->type, set_of(operands[0]));
    float_set exact = exact_results(op, operands);
    if (!keeps_magnitude(op, operands))
        exact = set_flushed(&op->type->format, exact);
    return frange_between(op->type, exact.low, exact.high, exact.nan);
}
