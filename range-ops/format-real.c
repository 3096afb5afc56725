/* The lengths of %a, %e, %f and %g.  As in float-bound.c, only the parts of MPFR that GCC itself
   needs are called. */
#include "range-ops/format.h"

#include "range-ops/float-set.h"

#include <mpfr.h>
#include <stdlib.h>

enum {
    DEFAULT_PRECISION = 6,
    /* A double has fewer decimal digits than this, so any further ones are zeros. */
    EXACT_DIGITS = 1100,
};

/* Warning level 1 takes a bound beyond this to come from a type rather than from the programmer. */
static const double chosen_bound = 0x1p30;

/* How one directive prints a number, apart from its sign. */
typedef struct real_style {
    /* In lower case. */
    char conversion;
    bool is_alternate, any_rounding, any_environment;
    num precision;
    const float_format *format;
} real_style;

/* Zero and infinity stand for the least and the greatest magnitude of the format where they lie
   beyond those of a double. */
static void set_magnitude(mpfr_t number, const real_style *style, double magnitude, bool as_tiny)
{
    const float_format *format = style->format;
    mpfr_init2(number, DBL_MANT_DIG);
    if (isinf(magnitude))
        mpfr_set_ui_2exp(number, 1, format->max_exponent, MPFR_RNDN);
    else if (as_tiny && magnitude == 0)
        mpfr_set_ui_2exp(number, 1, format->min_exponent - format->digits, MPFR_RNDN);
    else
        mpfr_set_d(number, magnitude, MPFR_RNDN);
}

static num printed_length(const real_style *style, double magnitude, bool as_tiny, mpfr_rnd_t mode)
{
    char format[sizeof "%#.*R*f"];
    snprintf(format, sizeof format, "%%%s.*R*%c", style->is_alternate ? "#" : "",
             style->conversion);
    int precision = (int)num_min(style->precision, EXACT_DIGITS);
    mpfr_t number;
    set_magnitude(number, style, magnitude, as_tiny);
    int length = mpfr_snprintf(NULL, 0, format, precision, mode, number);
    mpfr_clear(number);
    bool drops_zeros = style->conversion == 'g' && !style->is_alternate;
    return length + (drops_zeros ? 0 : style->precision - precision);
}

static text_length decimal_length(const real_style *style, double magnitude, bool as_tiny)
{
    num a = printed_length(style, magnitude, as_tiny, style->any_rounding ? MPFR_RNDD : MPFR_RNDN);
    num b = style->any_rounding ? printed_length(style, magnitude, as_tiny, MPFR_RNDU) : a;
    return length_between(num_min(a, b), num_max(a, b));
}

static long decimal_exponent(const real_style *style, double magnitude, mpfr_rnd_t mode)
{
    char text[sizeof "1e+1000000000"];
    mpfr_t number;
    set_magnitude(number, style, magnitude, true);
    mpfr_snprintf(text, sizeof text, "%.0R*e", mode, number);
    mpfr_clear(number);
    return strtol(text + strlen("1e"), NULL, 10);
}

static num digit_count(long value)
{
    return snprintf(NULL, 0, "%ld", labs(value));
}

/* %g drops trailing zeros, so its longest output may come from anywhere between the bounds. */
static text_length general_length(const real_style *style, double low, double high)
{
    enum { LEAST_PLAIN_EXPONENT = -4 };
    num digits = num_max(style->precision, 1);
    long first = decimal_exponent(style, low, MPFR_RNDD);
    long last = decimal_exponent(style, high, MPFR_RNDU);
    num most = digits + (digits > 1 || style->is_alternate), extra = 0;
    if (first < LEAST_PLAIN_EXPONENT || last >= digits)
        extra = strlen("e+") + num_max(2, num_max(digit_count(first), digit_count(last)));
    if (first < 0)
        most = num_max(most + extra, digits + 1 - num_max(first, LEAST_PLAIN_EXPONENT));
    else
        most += extra;
    return length_between(style->is_alternate ? digits + 1 : 1, most);
}

static text_length hexadecimal_length(const real_style *style, double low, double high)
{
    const float_format *format = style->format;
    interval fraction = {0, (format->digits + 2) / 4};
    interval exponent = {1, digit_count(format->min_exponent - format->digits)};
    /* Libraries agree on the first digit only for a double. */
    if (low == high && format->digits == DBL_MANT_DIG && !style->any_environment) {
        int power = low == 0 ? 0 : (int)num_max(ilogb(low), DBL_MIN_EXP - 1);
        fraction.low = 0;
        double rest = scalbn(low, -power);
        for (; rest != floor(rest); fraction.low++)
            rest = scalbn(rest, 4);
        fraction.high = fraction.low;
        exponent.low = exponent.high = digit_count(power);
    }
    if (style->precision != NOT_GIVEN)
        fraction.low = fraction.high = style->precision;
    num frame = strlen("0x1p+");
    return length_between(
        frame + (fraction.low || style->is_alternate) + fraction.low + exponent.low,
        frame + (fraction.high || style->is_alternate) + fraction.high + exponent.high);
}

/* For the finite magnitudes from LOW to HIGH. */
static text_length magnitudes_length(const real_style *style, double low, double high)
{
    if (style->conversion == 'a')
        return hexadecimal_length(style, low, high);
    if (low == high)
        return decimal_length(style, low, false);
    if (style->conversion == 'g')
        return general_length(style, low, high);
    /* The output only gets longer as the magnitude moves away from 1. */
    text_length length =
        length_union(decimal_length(style, low, true), decimal_length(style, high, false));
    return length_union(length,
                        decimal_length(style, low == 0 ? 0 : fmin(fmax(1, low), high), false));
}

static text_length word_length(const real_style *style)
{
    return length_between(strlen("inf"), strlen(style->any_environment ? "infinity" : "inf"));
}

/* For the magnitudes from LOW to HIGH, after a sign of SIGN bytes. */
static text_length side_length(const real_style *style, double low, double high, num sign)
{
    text_length length = word_length(style);
    if (!isinf(low)) {
        bool is_wide = style->format->max_exponent > DBL_MAX_EXP;
        length = magnitudes_length(style, low, is_wide ? high : fmin(high, DBL_MAX));
        /* glibc drops the zeros of %#g when rounding carries into an exponent. */
        if (style->any_environment && style->conversion == 'g')
            length.least = 1;
        if (high > chosen_bound && low <= chosen_bound)
            length.likely = magnitudes_length(style, fmax(low, 1), fmax(low, 1)).least;
    }
    if (isinf(high))
        length = length_union(length, word_length(style));
    return length_sum(length, length_between(sign, sign));
}

text_length format_real_length(const format_target *target, const directive *piece, range values,
                               num precision)
{
    if (!values || values->type->kind != TYPE_FLOAT)
        values = format_value_type(target, piece)->varying;
    char conversion = (char)(piece->conversion | ('a' - 'A'));
    real_style style = {
        .conversion = conversion,
        .is_alternate = piece->flags & FLAG_ALTERNATE,
        .any_rounding = target->any_environment || values->type->format.dynamic_rounding,
        .any_environment = target->any_environment,
        .precision = precision == NOT_GIVEN && conversion != 'a' ? DEFAULT_PRECISION : precision,
        .format = &values->type->format,
    };
    /* The library reads the bits, so it prints a subnormal number that arithmetic takes for
       zero. */
    if (target->any_environment)
        values = set_to_range(values, set_before_flushing(style.format, set_of(values)));
    num plus = (piece->flags & (FLAG_PLUS | FLAG_SPACE)) != 0;
    double low = values->real.low, high = values->real.high;
    text_length length = {UNBOUNDED, 0, 0, 0};
    if (values->count && !signbit(high))
        length = side_length(&style, signbit(low) ? 0 : low, high, plus);
    if (values->count && signbit(low)) {
        text_length negative = side_length(&style, signbit(high) ? -high : 0, -low, 1);
        if (-low > chosen_bound && !signbit(high))
            negative.likely = 0;
        length = length_union(length, negative);
    }
    if (values->maybe_nan) {
        text_length word = length_sum(word_length(&style), (text_length){plus, plus, 1, 1});
        length = length_union(length, word);
    }
    /* Warning level 1 takes an unbounded value to be 1, and so finite.  For %g that would be far
       too short, so it takes the longest positive value. */
    if (values->count && low < -chosen_bound && high > chosen_bound)
        length.likely = plus + (conversion == 'g' ? magnitudes_length(&style, 0, DBL_MAX).most
                                                  : magnitudes_length(&style, 1, 1).least);
    length.likely = num_min(length.likely, length.most);
    return length;
}
