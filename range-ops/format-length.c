/* The lengths of directives, as functions of their arguments' ranges. */
#include "range-ops/format.h"

#include <float.h>

/* Bytes in one multibyte character: as a rule, in UTF-8's widest form, and in any locale. */
enum { LIKELY_CHARACTER = 2, WIDEST_CHARACTER = 6, ANY_CHARACTER = 16, LAST_ASCII = 127 };

static num saturated(num length)
{
    return num_min(length, UNBOUNDED);
}

text_length length_sum(text_length a, text_length b)
{
    return (text_length){saturated(a.least + b.least), saturated(a.likely + b.likely),
                         saturated(a.wary + b.wary), saturated(a.most + b.most)};
}

text_length length_union(text_length a, text_length b)
{
    return (text_length){num_min(a.least, b.least), num_max(a.likely, b.likely),
                         num_max(a.wary, b.wary), num_max(a.most, b.most)};
}

static num clamp(num value, num least, num most)
{
    return num_min(num_max(value, least), most);
}

text_length length_clamp(text_length length, num least, num most)
{
    return (text_length){clamp(length.least, least, most), clamp(length.likely, least, most),
                         clamp(length.wary, least, most), clamp(length.most, least, most)};
}

static bool is_one_of(const directive *piece, const char *letters)
{
    return piece->conversion && strchr(letters, piece->conversion);
}

static unsigned integer_precision(const format_target *target, size_modifier size)
{
    switch (size) {
    case SIZE_CHAR:
        return 8;
    case SIZE_SHORT:
        return 16;
    case SIZE_LONG_LONG:
        return 64;
    case SIZE_LONG:
    case SIZE_POINTER:
        return target->pointer_precision;
    default:
        return target->int_precision;
    }
}

const range_type *format_value_type(const format_target *target, const directive *piece)
{
    static const float_format binary64 = {DBL_MANT_DIG, DBL_MIN_EXP, DBL_MAX_EXP,
                                          false,        false,       true};
    static const float_format extended = {64, -16381, 16384, false, false, false};
    if (is_one_of(piece, "diouxXbB"))
        return type_integer(target->pool, integer_precision(target, piece->size),
                            is_one_of(piece, "di"));
    if (is_one_of(piece, "aAeEfFgG"))
        return type_float(target->pool, piece->size == SIZE_LONG_LONG ? extended : binary64);
    return NULL;
}

unsigned format_base(const directive *piece)
{
    return is_one_of(piece, "xX")   ? 16
           : is_one_of(piece, "bB") ? 2
           : is_one_of(piece, "o")  ? 8
                                    : 10;
}

static num integer_length(const directive *piece, num value, num precision)
{
    unsigned base = format_base(piece);
    num digits = 0;
    for (uint64_t rest = (uint64_t)(value < 0 ? -value : value); rest; rest /= base)
        digits++;
    bool is_alternate = piece->flags & FLAG_ALTERNATE;
    num length = num_max(digits + (is_alternate && base == 8), precision < 0 ? 1 : precision);
    if (is_alternate && value && (base == 16 || base == 2))
        length += 2;
    return length +
           (value < 0 || (is_one_of(piece, "di") && (piece->flags & (FLAG_PLUS | FLAG_SPACE))));
}

static interval integer_lengths(const format_target *target, const directive *piece, range given,
                                num precision)
{
    const range_type *type = format_value_type(target, piece);
    range values = given ? irange_cast(given, type) : type->varying;
    interval all = {UNBOUNDED, 0};
    for (const interval *part = values->parts; part < values->parts + values->count; part++) {
        num shortest = clamp(0, part->low, part->high);
        all.low = num_min(all.low, integer_length(piece, shortest, precision));
        all.high = num_max(all.high, num_max(integer_length(piece, part->low, precision),
                                             integer_length(piece, part->high, precision)));
    }
    return all;
}

static text_length integers_length(const format_target *target, const directive *piece,
                                   const format_operands *operands, num precision)
{
    range given = operands->value;
    bool is_integer = given && given->type->kind != TYPE_FLOAT;
    interval all = integer_lengths(target, piece, is_integer ? given : NULL, precision);
    text_length length = length_between(all.low, all.high);
    /* Warning level 1 takes an unknown value to be 1. */
    if (!is_integer)
        length.likely = integer_length(piece, 1, precision);
    else if (operands->likely)
        length.likely = integer_lengths(target, piece, operands->likely, precision).high;
    return length_clamp(length, all.low, all.high);
}

static num widest_character(const format_target *target)
{
    return target->any_environment ? ANY_CHARACTER : WIDEST_CHARACTER;
}

static text_length wide_character_length(const format_target *target, range values)
{
    bool is_integer = values && values->type->kind == TYPE_INTEGER;
    if (is_integer && !target->any_environment && irange_low(values) >= 0 &&
        irange_high(values) <= LAST_ASCII)
        /* Libraries differ over the null character, but most write it. */
        return length_between(irange_low(values) > 0, 1);
    return (text_length){0, LIKELY_CHARACTER, widest_character(target), widest_character(target)};
}

static text_length string_length(const format_target *target, const directive *piece,
                                 text_length string, num precision)
{
    if (piece->size == SIZE_LONG) {
        bool is_bounded = string.most < UNBOUNDED;
        string.most = saturated(string.most * widest_character(target));
        string.likely = saturated(string.likely * LIKELY_CHARACTER);
        string.wary = is_bounded ? string.most : string.wary * LIKELY_CHARACTER;
        /* A precision never cuts a multibyte character in two. */
        if (precision >= 0 && precision < string.most)
            string.least = num_min(string.least, precision / widest_character(target));
    }
    if (precision < 0)
        return string;
    /* A precision in the format suggests that some strings are that long. */
    if (string.most >= UNBOUNDED && piece->precision.written != NOT_GIVEN)
        string.likely = UNBOUNDED;
    string.wary = string.most;
    return length_clamp(string, 0, precision);
}

static text_length unpadded_length(const format_target *target, const directive *piece,
                                   const format_operands *operands, num precision)
{
    switch (piece->conversion) {
    case 0:
        return length_between(piece->length, piece->length);
    case 'n':
        return length_between(0, 0);
    case 'c':
        if (piece->size == SIZE_LONG)
            return wide_character_length(target, operands->value);
        /* Fall through. */
    case '%':
        return length_between(1, 1);
    case 's':
        return string_length(target, piece, operands->string, precision);
    case 'p':
    case 'm':
        /* Their output differs from one C library to another. */
        return length_unknown();
    default:
        break;
    }
    if (format_value_type(target, piece)->kind == TYPE_FLOAT)
        return format_real_length(target, piece, operands->value, precision);
    return integers_length(target, piece, operands, precision);
}

static range amount_values(const format_target *target, range given)
{
    const range_type *type = type_integer(target->pool, target->int_precision, true);
    return given && given->type->kind == TYPE_INTEGER ? irange_cast(given, type) : type->varying;
}

/* The length over all values of a `*` precision.  Warning level 1 assumes a small one. */
static text_length over_precisions(const format_target *target, const directive *piece,
                                   const format_operands *operands)
{
    if (piece->precision.argument == NO_ARGUMENT)
        return unpadded_length(target, piece, operands, piece->precision.written);
    range all = amount_values(target, operands->precision);
    text_length first =
        unpadded_length(target, piece, operands, num_max(irange_low(all), NOT_GIVEN));
    range given = irange_clamp(all, 0, all->type->max);
    if (range_is_empty(given) || irange_is_constant(all))
        return first;
    text_length lowest = unpadded_length(target, piece, operands, irange_low(given));
    text_length length = length_union(length_union(first, lowest),
                                      unpadded_length(target, piece, operands, irange_high(given)));
    /* A greater precision can shorten the output: it may avoid a carry, or let %g do without an
       exponent. */
    if (is_one_of(piece, "aAeEgG"))
        length.least = num_min(length.least, 1);
    if (is_one_of(piece, "gG"))
        length.most = num_max(length.most, irange_high(given) + (num)sizeof "-.e+4932");
    length.likely = first.likely;
    /* A precision that is passed as an argument is likely to be at least 1. */
    if (irange_low(given) == 0 && irange_high(given) > 0 && is_one_of(piece, "fF"))
        length.likely = unpadded_length(target, piece, operands, 1).likely;
    else if (is_one_of(piece, "aAeE"))
        length.likely = lowest.likely;
    else if (piece->conversion == 's' && irange_high(given) > 0)
        length.likely = num_max(length.likely, num_min(length.most, 1));
    length.wary = num_max(length.wary, length.likely);
    /* With `%.*s`, an unbounded precision is just the length of an unknown string. */
    if (piece->conversion == 's' && operands->string.most >= UNBOUNDED &&
        irange_high(given) == all->type->max)
        length.wary = num_max(length.likely, operands->string.wary);
    return length;
}

/* A negative width means the `-` flag and its absolute value. */
static interval widths_of(const format_target *target, const directive *piece, range given)
{
    if (piece->width.argument == NO_ARGUMENT)
        return (interval){piece->width.written, piece->width.written};
    range values = amount_values(target, given);
    interval widths = {UNBOUNDED, num_max(-irange_low(values), irange_high(values))};
    for (const interval *part = values->parts; part < values->parts + values->count; part++)
        widths.low = num_min(widths.low, num_max(0, num_max(part->low, -part->high)));
    return widths;
}

text_length format_length(const format_target *target, const directive *piece,
                          const format_operands *operands)
{
    text_length length = over_precisions(target, piece, operands);
    if (piece->conversion == 'n')
        return length;
    if ((piece->flags & FLAG_LOCALE) && target->any_environment)
        length.most = UNBOUNDED;
    interval widths = widths_of(target, piece, operands->width);
    length = length_clamp(length, widths.low, UNBOUNDED);
    length.likely = num_max(length.likely, widths.high > 0);
    length.wary = num_max(length.wary, widths.high);
    length.most = num_max(length.most, widths.high);
    /* glibc pads a number by characters, so a wide decimal point adds to the width as well. */
    if (target->any_environment && is_one_of(piece, "aAeEfFgG"))
        length.most = saturated(length.most + ANY_CHARACTER - 1);
    return length;
}
