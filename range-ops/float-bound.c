/* Some builds of GCC hold a partial copy of MPFR, which overrides the shared library.  Only
   functions that GCC itself needs are called here, so that the two copies never mix. */
#include "range-ops/float-bound.h"

#include <mpfr.h>

enum { FRACTION_BITS = DBL_MANT_DIG - 1, EXPONENT_BIAS = DBL_MAX_EXP - 2 };

typedef union {
    double value;
    uint64_t bits;
} double_pattern;

static uint64_t magnitude_bits(double value)
{
    return (double_pattern){.value = fabs(value)}.bits;
}

static double with_magnitude_bits(double value, uint64_t bits)
{
    return copysign((double_pattern){.bits = bits}.value, value);
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int larger(int a, int b)
{
    return a < b ? b : a;
}

static int grid_digits(const float_format *format)
{
    return smaller(format->digits, DBL_MANT_DIG);
}

double grid_epsilon(const float_format *format)
{
    return ldexp(1, 1 - grid_digits(format));
}

static bool leads_from_zero(double value, rounding direction)
{
    return (direction == ROUND_UP) == !signbit(value);
}

/* Magnitudes are ordered as their bit patterns are, so rounding is a matter of dropping low bits: a
   carry out of the fraction lands in the exponent. */
double grid_round(const float_format *format, double value, rounding direction)
{
    if (value == 0 || isinf(value))
        return value;
    bool away = leads_from_zero(value, direction);
    uint64_t bits = magnitude_bits(value);
    int exponent = larger((int)(bits >> FRACTION_BITS) - EXPONENT_BIAS, DBL_MIN_EXP);
    int spare = DBL_MANT_DIG - grid_digits(format);
    int dropped = spare + larger(format->min_exponent - exponent, 0);
    if (dropped > FRACTION_BITS)
        return copysign(away ? ldexp(1, format->min_exponent - grid_digits(format)) : 0, value);

    uint64_t mask = (UINT64_C(1) << dropped) - 1;
    bits = (away ? bits + mask : bits) & ~mask;
    uint64_t overflow = (uint64_t)(smaller(format->max_exponent, DBL_MAX_EXP) + EXPONENT_BIAS + 1)
                        << FRACTION_BITS;
    if (bits >= overflow)
        bits = away ? magnitude_bits(INFINITY) : overflow - (UINT64_C(1) << spare);
    return with_magnitude_bits(value, bits);
}

double grid_step(const float_format *format, double value, rounding direction)
{
    if (value == 0)
        value = direction == ROUND_UP ? 0.0 : -0.0;
    bool away = leads_from_zero(value, direction);
    if (away && isinf(value))
        return value;
    uint64_t bits = magnitude_bits(value);
    return grid_round(format, with_magnitude_bits(value, away ? bits + 1 : bits - 1), direction);
}

/* Rounding twice in one direction equals rounding once.  So a result goes to 53 digits, then into a
   double's exponent range, and later to a grid, and MPFR's own exponent range is never touched. */
static mpfr_rnd_t mpfr_direction(rounding direction)
{
    return direction == ROUND_UP ? MPFR_RNDU : MPFR_RNDD;
}

static double apply_unary(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), double a,
                          rounding direction)
{
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    mpfr_set_d(x, a, MPFR_RNDN);
    function(x, x, mpfr_direction(direction));
    return mpfr_get_d(x, mpfr_direction(direction));
}

static double apply_binary(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                           double a, double b, rounding direction)
{
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    mpfr_set_d(x, a, MPFR_RNDN);
    mpfr_set_d(y, b, MPFR_RNDN);
    function(x, x, y, mpfr_direction(direction));
    return mpfr_get_d(x, mpfr_direction(direction));
}

/* An operation on such a value is exact, so it needs no MPFR. */
static bool is_extreme(double value)
{
    return value == 0 || isinf(value);
}

double bound_add(double a, double b, rounding direction)
{
    if (a == -b && isfinite(a) && !signbit(a) != !signbit(b))
        return direction == ROUND_UP ? 0.0 : -0.0;
    return is_extreme(a) || is_extreme(b) ? a + b : apply_binary(mpfr_add, a, b, direction);
}

double bound_mul(double a, double b, rounding direction)
{
    return is_extreme(a) || is_extreme(b) ? a * b : apply_binary(mpfr_mul, a, b, direction);
}

double bound_div(double a, double b, rounding direction)
{
    return is_extreme(a) || is_extreme(b) ? a / b : apply_binary(mpfr_div, a, b, direction);
}

double bound_sqrt(double a, rounding direction)
{
    return a == 0 || a == INFINITY ? a : apply_unary(mpfr_sqrt, a, direction);
}

double bound_sin(double a, rounding direction)
{
    return apply_unary(mpfr_sin, a, direction);
}

double bound_cos(double a, rounding direction)
{
    return apply_unary(mpfr_cos, a, direction);
}

double bound_from_num(arena *memory, num n, rounding direction)
{
    const int64_t exact_limit = INT64_C(1) << DBL_MANT_DIG;
    if (n >= -exact_limit && n <= exact_limit)
        return (double)(int64_t)n;

    double sign = n < 0 ? -1 : 1;
    bool away = leads_from_zero(sign, direction);
    num magnitude = num_abs(memory, n);
    unsigned length = num_bit_length(magnitude);
    if (length > DBL_MAX_EXP)
        return sign * (away ? INFINITY : DBL_MAX);
    unsigned dropped = length - DBL_MANT_DIG;
    double truncated = ldexp((double)(int64_t)num_shr(memory, magnitude, dropped), (int)dropped);
    bool exact = num_ctz(magnitude) >= dropped;
    return with_magnitude_bits(sign, magnitude_bits(truncated) + (away && !exact));
}

num bound_to_num(arena *memory, double value)
{
    if (fabs(value) < 0x1p63)
        return (int64_t)value;
    int exponent;
    int64_t digits = (int64_t)ldexp(frexp(value, &exponent), DBL_MANT_DIG);
    return num_shl(memory, digits, (unsigned)(exponent - DBL_MANT_DIG));
}
