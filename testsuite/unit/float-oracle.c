#define _POSIX_C_SOURCE 200809L
#include "testsuite/unit/float-oracle.h"

#include "testsuite/unit/check.h"

enum { WORKING_DIGITS = LDBL_MANT_DIG + 8 };

static real round_to_format(mpfr_srcptr value, float_format format, mpfr_rnd_t direction)
{
    MPFR_DECL_INIT(rounded, LDBL_MANT_DIG);
    mpfr_custom_init_set(rounded, MPFR_NAN_KIND, 0, format.digits,
                         mpfr_custom_get_significand(rounded));
    int error = mpfr_set(rounded, value, direction);
    mpfr_exp_t emin = mpfr_get_emin(), emax = mpfr_get_emax();
    mpfr_set_emin(format.min_exponent - format.digits + 1);
    mpfr_set_emax(format.max_exponent);
    mpfr_subnormalize(rounded, mpfr_check_range(rounded, error, direction), direction);
    mpfr_set_emin(emin);
    mpfr_set_emax(emax);
    return mpfr_get_ld(rounded, MPFR_RNDN);
}

/* Marks an inexact truncation with a low bit, so that rounding it again is as good as once. */
static real round_truncated(mpfr_srcptr value, bool inexact, float_format format,
                            mpfr_rnd_t direction)
{
    MPFR_DECL_INIT(marked, WORKING_DIGITS + 1);
    mpfr_set(marked, value, MPFR_RNDN);
    if (inexact)
        (mpfr_signbit(marked) ? mpfr_nextbelow : mpfr_nextabove)(marked);
    return round_to_format(marked, format, direction);
}

static int evaluate(opcode code, mpfr_ptr out, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c,
                    behaviour way, mpfr_rnd_t rounding)
{
    switch (code) {
    case OP_NEGATE:
        return mpfr_neg(out, a, rounding);
    case OP_ABS:
        return mpfr_abs(out, a, rounding);
    case OP_ADD:
        return mpfr_add(out, a, b, rounding);
    case OP_SUB:
        return mpfr_sub(out, a, b, rounding);
    case OP_MUL:
        return mpfr_mul(out, a, b, rounding);
    case OP_DIV:
        return mpfr_div(out, a, b, rounding);
    case OP_SQUARE:
        return mpfr_sqr(out, a, rounding);
    case OP_FMA:
        return mpfr_fma(out, a, b, c, rounding);
    case OP_SQRT:
        return mpfr_sqrt(out, a, rounding);
    case OP_SIN:
        return mpfr_sin(out, a, rounding);
    case OP_COS:
        return mpfr_cos(out, a, rounding);
    case OP_COPYSIGN:
        return mpfr_setsign(out, a, mpfr_nan_p(b) ? way.alternative : mpfr_signbit(b), rounding);
    case OP_MIN:
    case OP_FMIN:
    case OP_MAX:
    case OP_FMAX:
        if (mpfr_equal_p(a, b) || (mpfr_unordered_p(a, b) && (code == OP_MIN || code == OP_MAX)))
            return mpfr_set(out, way.alternative ? b : a, rounding);
        return (code == OP_MIN || code == OP_FMIN ? mpfr_min : mpfr_max)(out, a, b, rounding);
    case OP_FLOOR:
        return mpfr_rint_floor(out, a, rounding);
    case OP_CEIL:
        return mpfr_rint_ceil(out, a, rounding);
    case OP_TRUNC:
        return mpfr_rint_trunc(out, a, rounding);
    case OP_ROUND:
        return mpfr_rint_round(out, a, rounding);
    case OP_RINT:
        mpfr_rint(out, a, way.mode);
        return 0;
    default:
        return mpfr_set(out, a, rounding);
    }
}

real oracle_apply(opcode code, const real *operands, behaviour way, float_format format)
{
    MPFR_DECL_INIT(a, LDBL_MANT_DIG);
    MPFR_DECL_INIT(b, LDBL_MANT_DIG);
    MPFR_DECL_INIT(c, LDBL_MANT_DIG);
    MPFR_DECL_INIT(result, WORKING_DIGITS);
    mpfr_ptr inputs[MAX_ARITY] = {a, b, c};
    for (unsigned i = 0; i < MAX_ARITY && i < op_arity(code); i++)
        mpfr_set_ld(inputs[i], operands[i], MPFR_RNDN);
    bool inexact = evaluate(code, result, a, b, c, way, MPFR_RNDZ);
    if (mpfr_zero_p(result))
        evaluate(code, result, a, b, c, way, way.mode);
    return round_truncated(result, inexact, format, way.direction);
}

real oracle_round(real value, float_format format, mpfr_rnd_t direction)
{
    MPFR_DECL_INIT(exact, LDBL_MANT_DIG);
    mpfr_set_ld(exact, value, MPFR_RNDN);
    return round_to_format(exact, format, direction);
}

real oracle_round_integer(mpz_srcptr n, float_format format, mpfr_rnd_t direction)
{
    MPFR_DECL_INIT(truncated, WORKING_DIGITS);
    bool inexact = mpfr_set_z(truncated, n, MPFR_RNDZ);
    return round_truncated(truncated, inexact, format, direction);
}

real oracle_next(real value, float_format format, bool up)
{
    if (value == 0 && !signbit(value) != up)
        return -value;
    return oracle_round(nextafterl(value, up ? INFINITY : -INFINITY), format,
                        up ? MPFR_RNDU : MPFR_RNDD);
}

relation oracle_order(real a, real b)
{
    return a < b ? REL_LT : a > b ? REL_GT : a == b ? REL_EQ : REL_UNORDERED;
}

float_format oracle_grid(float_format format)
{
    return format.digits > DBL_MANT_DIG ? FORMAT_DOUBLE : format;
}

static bool at_most(real a, real b)
{
    return a < b || (a == b && (signbit(a) || !signbit(b)));
}

bool real_in(real value, range r)
{
    if (isnan(value))
        return r->maybe_nan;
    return r->count && at_most(r->real.low, value) && at_most(value, r->real.high);
}

range real_range(const range_type *type, real value)
{
    if (isnan(value))
        return frange_between(type, 1, 0, true);
    float_format grid = oracle_grid(type->format);
    return frange_between(type, (double)oracle_round(value, grid, MPFR_RNDD),
                          (double)oracle_round(value, grid, MPFR_RNDU), false);
}

static real random_magnitude(uint64_t *seed, float_format format)
{
    float_format limits = random_below(seed, 2) ? format : oracle_grid(format);
    const int edges[] = {0,
                         limits.digits - 1,
                         limits.digits,
                         limits.min_exponent - 1,
                         limits.min_exponent - limits.digits,
                         limits.max_exponent / 2,
                         limits.max_exponent - 1,
                         limits.max_exponent};
    int lowest = limits.min_exponent - limits.digits;
    real fraction = ldexpl((real)random_next(seed), -64);
    switch (random_below(seed, 8)) {
    case 0:
        return random_below(seed, 2) ? 0 : INFINITY;
    case 1:
    case 2:
        return ldexpl(1, edges[random_below(seed, sizeof edges / sizeof *edges)]);
    case 3:
    case 4:
        return random_below(seed, 16) / 2.0L;
    case 5:
        return ldexpl(fraction, lowest + (int)random_below(seed, limits.max_exponent - lowest + 1));
    default:
        return 4 * fraction;
    }
}

real random_real(uint64_t *seed, float_format format)
{
    if (random_below(seed, 32) == 0)
        return NAN;
    real value = oracle_round(random_magnitude(seed, format), format, MPFR_RNDN);
    if (random_below(seed, 3) == 0)
        value = oracle_next(value, format, random_below(seed, 2));
    return random_below(seed, 2) ? -value : value;
}

range random_range_around(uint64_t *seed, const range_type *type, real value)
{
    range r = real_range(type, value);
    while (random_below(seed, 2))
        r = frange_union(r, real_range(type, random_real(seed, type->format)));
    return r;
}

mpfr_rnd_t random_mode(uint64_t *seed)
{
    return (mpfr_rnd_t)random_below(seed, 4);
}

unsigned all_reals(float_format format, real *values)
{
    unsigned count = 1;
    for (values[0] = -INFINITY; values[count - 1] != INFINITY; count++)
        values[count] = oracle_next(values[count - 1], format, true);
    values[count] = NAN;
    return count + 1;
}

unsigned all_franges(const range_type *type, range *ranges)
{
    real values[MAX_FORMAT_VALUES];
    unsigned numbers = all_reals(type->format, values) - 1, count = 0;
    ranges[count++] = real_range(type, NAN);
    for (unsigned low = 0; low < numbers; low++)
        for (unsigned high = low; high < numbers; high++)
            for (int nan = 0; nan < 2; nan++)
                ranges[count++] =
                    frange_between(type, (double)values[low], (double)values[high], nan);
    return count;
}

const char *frange_text(range r)
{
    enum { SLOTS = 8, SIZE = 256 };
    static char texts[SLOTS][SIZE];
    static unsigned next;
    char *text = texts[next++ % SLOTS];
    FILE *out = fmemopen(text, SIZE, "w");
    range_print(out, r);
    fclose(out);
    return text;
}
