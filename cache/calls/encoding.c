#include "cache/calls/encoding.h"

#include "range-ops/frange.h"
#include "range-ops/irange.h"

enum { WORD_BITS = 64 };
/* In place of a type's kind. */
enum { NO_RANGE = -1 };

void words_add(word_list *list, int64_t word)
{
    VECTOR_PUSH(list->memory, list->words, word);
}

int64_t words_take(word_list *list)
{
    return list->position < list->words.count ? list->words.items[list->position++] : 0;
}

static void add_real(word_list *list, double value)
{
    int64_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    words_add(list, pattern);
}

static double take_real(word_list *list)
{
    int64_t pattern = words_take(list);
    double value;
    memcpy(&value, &pattern, sizeof value);
    return value;
}

static void encode_reals(word_list *list, range values)
{
    const float_format *format = &values->type->format;
    words_add(list, format->digits);
    words_add(list, format->min_exponent);
    words_add(list, format->max_exponent);
    words_add(list, format->excess_precision);
    words_add(list, format->dynamic_rounding);
    words_add(list, format->may_flush);
    words_add(list, values->maybe_nan);
    add_real(list, values->count ? values->real.low : 1);
    add_real(list, values->count ? values->real.high : 0);
}

static range decode_reals(word_list *list, range_pool *pool)
{
    float_format format = {0};
    format.digits = (int)words_take(list);
    format.min_exponent = (int)words_take(list);
    format.max_exponent = (int)words_take(list);
    format.excess_precision = words_take(list);
    format.dynamic_rounding = words_take(list);
    format.may_flush = words_take(list);
    bool maybe_nan = words_take(list);
    double low = take_real(list);
    double high = take_real(list);
    return frange_between(type_float(pool, format), low, high, maybe_nan);
}

static void encode_integers(word_list *list, range values)
{
    words_add(list, values->type->precision);
    words_add(list, values->type->is_signed);
    words_add(list, values->count);
    for (const interval *part = values->parts; part < values->parts + values->count; part++) {
        words_add(list, (int64_t)part->low);
        words_add(list, (int64_t)part->high);
    }
    words_add(list, values->has_bits);
    if (values->has_bits) {
        words_add(list, (int64_t)values->bits.ones);
        words_add(list, (int64_t)values->bits.unknown);
    }
}

static range decode_integers(word_list *list, range_pool *pool, bool is_pointer)
{
    unsigned precision = (unsigned)words_take(list);
    bool is_signed = words_take(list);
    const range_type *type =
        is_pointer ? type_pointer(pool, precision) : type_integer(pool, precision, is_signed);
    irange_builder builder;
    irange_begin(&builder, type);
    for (int64_t count = words_take(list); count > 0; count--) {
        num low = type_wrap(type, words_take(list));
        irange_add(&builder, low, type_wrap(type, words_take(list)));
    }
    if (!words_take(list))
        return irange_finish(&builder);
    num ones = (uint64_t)words_take(list);
    return irange_finish_with_bits(&builder, (known_bits){ones, (uint64_t)words_take(list)});
}

static bool fits_words(range values)
{
    return values->type->kind == TYPE_FLOAT || values->type->precision <= WORD_BITS;
}

void encode_range(word_list *list, range values)
{
    if (!values || !fits_words(values)) {
        words_add(list, NO_RANGE);
        return;
    }
    words_add(list, values->type->kind);
    (values->type->kind == TYPE_FLOAT ? encode_reals : encode_integers)(list, values);
}

range decode_range(word_list *list, range_pool *pool)
{
    int64_t kind = words_take(list);
    if (kind == NO_RANGE)
        return NULL;
    return kind == TYPE_FLOAT ? decode_reals(list, pool)
                              : decode_integers(list, pool, kind == TYPE_POINTER);
}

void encode_summary(word_list *list, const call_summary *summary)
{
    encode_range(list, summary->result);
    words_add(list, summary->bound_count);
    for (unsigned i = 0; i < summary->bound_count; i++) {
        const result_bound *bound = &summary->bounds[i];
        words_add(list, bound->side);
        words_add(list, bound->gap);
        words_add(list, bound->arguments);
        words_add(list, bound->only_on_success);
        encode_range(list, bound->parameter);
    }
    words_add(list, summary->output_count);
    for (unsigned i = 0; i < summary->output_count; i++) {
        const output *out = &summary->outputs[i];
        words_add(list, out->place.argument);
        words_add(list, out->place.offset);
        words_add(list, out->may_be_unchanged);
        encode_range(list, out->values);
    }
}

void decode_summary(word_list *list, range_pool *pool, call_summary *summary)
{
    *summary = (call_summary){.result = decode_range(list, pool)};
    for (int64_t count = words_take(list); count > 0; count--) {
        result_bound *bound = &summary->bounds[summary->bound_count];
        bound->side = (int)words_take(list);
        bound->gap = (int)words_take(list);
        bound->arguments = (unsigned)words_take(list);
        bound->only_on_success = words_take(list);
        bound->parameter = decode_range(list, pool);
        summary->bound_count += bound->parameter != NULL;
    }
    for (int64_t count = words_take(list); count > 0; count--) {
        output *out = &summary->outputs[summary->output_count];
        out->place.argument = (unsigned)words_take(list);
        out->place.offset = words_take(list);
        out->may_be_unchanged = words_take(list);
        out->values = decode_range(list, pool);
        summary->output_count += out->values != NULL;
    }
}
