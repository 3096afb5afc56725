/* The format parser on hostile text, and the lengths of directives against the C library. */
#include "range-ops/format.h"
#include "range-ops/frange.h"
#include "testsuite/unit/check.h"

#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <wchar.h>

enum { ROUNDS = 20000, SAMPLES = 6, FORMAT_SIZE = 64 };

/* One directive with a `*` for each of its width and precision, which can stand for any. */
typedef struct trial {
    uint64_t seed;
    range_pool pool;
    format_target target;
    char text[FORMAT_SIZE];
    directive piece;
    format_operands operands;
    bool is_constant;
} trial;

static directive parse_one(const char *text)
{
    format_parser parser = {.text = text};
    directive piece;
    CHECK(format_next(&parser, &piece) && !text[parser.at], "%s is not one directive", text);
    return piece;
}

static range random_amounts(trial *t, int least)
{
    int low = least + (int)random_below(&t->seed, 30);
    if (!random_below(&t->seed, 50))
        low += 1200;
    int span = t->is_constant || random_below(&t->seed, 2) ? 0 : (int)random_below(&t->seed, 25);
    return irange_between(type_integer(&t->pool, 32, true), low, low + span);
}

static num member(trial *t, range values)
{
    num low = irange_low(values), high = irange_high(values);
    unsigned choice = random_below(&t->seed, 4);
    return choice == 0 ? low : choice == 1 ? high : low + random_next(&t->seed) % (high - low + 1);
}

static void begin(trial *t, const char *size, const char *conversions)
{
    arena_release(&t->pool.memory);
    t->pool = (range_pool){0};
    t->target = (format_target){&t->pool, 32, sizeof(void *) * CHAR_BIT, false};
    t->is_constant = random_below(&t->seed, 2);
    char flags[8] = "", *end = flags;
    for (const char *flag = "-+ #0"; *flag; flag++)
        if (!random_below(&t->seed, 4))
            *end++ = *flag;
    snprintf(t->text, sizeof t->text, "%%%s*.*%s%c", flags, size,
             conversions[random_below(&t->seed, strlen(conversions))]);
    t->piece = parse_one(t->text);
    t->operands = (format_operands){.width = random_amounts(t, -15)};
    if (random_below(&t->seed, 2))
        t->operands.width = t->operands.width->type->zero;
    t->operands.precision = random_amounts(t, -8);
}

#define PRINT(t, value)                                                                            \
    snprintf(NULL, 0, (t)->text, (int)member(t, (t)->operands.width),                              \
             (int)member(t, (t)->operands.precision), value)

static void compare(trial *t, int printed, long double value)
{
    text_length length = format_length(&t->target, &t->piece, &t->operands);
    CHECK(length.least <= printed && printed <= length.most &&
              (!t->is_constant || length.least == length.most),
          "%s of %La, precision from %d: printed %d, expected %d to %d", t->text, value,
          (int)irange_low(t->operands.precision), printed, (int)length.least, (int)length.most);
    CHECK(length.least <= length.likely && length.likely <= length.wary &&
              length.wary <= length.most,
          "%s of %La: the guesses are out of order", t->text, value);
}

static int64_t random_integer(trial *t)
{
    int64_t value = (int64_t)random_next(&t->seed) >> random_below(&t->seed, 64);
    if (random_below(&t->seed, 3))
        return value;
    return (int64_t)pow(10, random_below(&t->seed, 19)) * (value < 0 ? -1 : 1) - (value & 1);
}

static void integers_print_within_their_lengths(void)
{
    static const char *const sizes[] = {"", "h", "hh", "ll", "j"};
    trial t = {.seed = 1};
    for (unsigned round = 0; round < ROUNDS * check_scale() && !check_has_failed(); round++) {
        unsigned size = random_below(&t.seed, 5);
        begin(&t, sizes[size], "diouxX");
        const range_type *type = type_integer(&t.pool, size < 3 ? 32 : 64, true);
        num a = type_wrap(type, random_integer(&t));
        num b = t.is_constant ? a : type_wrap(type, random_integer(&t));
        t.operands.value = irange_between(type, num_min(a, b), num_max(a, b));
        for (unsigned i = 0; i < SAMPLES; i++) {
            long long value = (long long)member(&t, t.operands.value);
            compare(&t, size < 3 ? PRINT(&t, (int)value) : PRINT(&t, value), value);
        }
    }
    arena_release(&t.pool.memory);
}

static double random_real(trial *t)
{
    static const double special[] = {0,   INFINITY, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 1,
                                     0.5, 9.5,      999.75,  9.96e99, 9.9999e-5,    9.99e-100};
    double sign = random_below(&t->seed, 3) ? 1 : -1;
    double fraction = (double)(random_next(&t->seed) >> random_below(&t->seed, 64)) + 1;
    fraction = scalbn(fraction, -ilogb(fraction));
    switch (random_below(&t->seed, 4)) {
    case 0:
        return sign * special[random_below(&t->seed, sizeof special / sizeof *special)];
    case 1:
        return sign * scalbn(fraction, (int)random_below(&t->seed, 2090) - 1070);
    default:
        return sign * scalbn(fraction, (int)random_below(&t->seed, 60) - 25);
    }
}

static void try_reals(trial *t, bool is_long, int rounding_mode)
{
    begin(t, is_long ? "L" : "", "aAeEfFgG");
    t->target.any_environment = rounding_mode != FE_TONEAREST;
    double a = random_real(t), b = t->is_constant ? a : random_real(t);
    double low = a < b || (a == b && signbit(a)) ? a : b, high = a < b ? b : a == b ? b : a;
    bool has_nan = !t->is_constant && !random_below(&t->seed, 8);
    t->operands.value = frange_between(format_value_type(&t->target, &t->piece), low,
                                       signbit(high) && !signbit(a) ? a : high, has_nan);
    t->is_constant &= !t->target.any_environment && !(is_long && strchr("aA", t->piece.conversion));
    for (unsigned i = 0; i < SAMPLES; i++) {
        double value = i == 0 ? a : i == 1 ? b : i == 2 && has_nan ? -NAN : random_real(t);
        if (!isnan(value) && !frange_contains(t->operands.value, value))
            value = isinf(low) || isinf(high) ? a : fmin(fmax(low / 3 * 2 + high / 3, low), high);
        if (t->is_constant)
            value = a;
        fesetround(rounding_mode);
        int printed = is_long ? PRINT(t, (long double)value) : PRINT(t, value);
        fesetround(FE_TONEAREST);
        /* glibc drops the zeros of %#g when rounding carries into an exponent. */
        if (!(!t->target.any_environment && strchr("gG", t->piece.conversion) &&
              (t->piece.flags & FLAG_ALTERNATE) &&
              printed < format_length(&t->target, &t->piece, &t->operands).least))
            compare(t, printed, value);
    }
}

static void reals_print_within_their_lengths(void)
{
    static const int modes[] = {FE_TONEAREST, FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO};
    trial t = {.seed = 2};
    for (unsigned round = 0; round < ROUNDS / 4 * check_scale() && !check_has_failed(); round++)
        try_reals(&t, round % 16 < 2, modes[random_below(&t.seed, 4)]);
    arena_release(&t.pool.memory);
}

static void strings_and_characters_print_within_their_lengths(void)
{
    static const char narrow[] = "the quick brown fox";
    static const wchar_t wide[] = L"a\u00e9\u20ac\U0001F600bc\u20ac\u20ac\u00e9defghijklm";
    CHECK(setlocale(LC_CTYPE, "C.UTF-8"), "there is no UTF-8 locale");
    trial t = {.seed = 3};
    for (unsigned round = 0; round < ROUNDS * check_scale() && !check_has_failed(); round++) {
        bool is_wide = round % 2;
        begin(&t, is_wide ? "l" : "", "sc");
        t.is_constant &= !is_wide;
        unsigned length = random_below(&t.seed, sizeof narrow), skip = sizeof narrow - 1 - length;
        unsigned slack = t.is_constant ? 0 : random_below(&t.seed, 4);
        t.operands.string = length_between(num_max((num)length - slack, 0), length + slack);
        if (t.piece.conversion == 's') {
            compare(&t, is_wide ? PRINT(&t, wide + skip) : PRINT(&t, narrow + skip), length);
        } else {
            wint_t letter = is_wide ? (wint_t)wide[skip] : (wint_t)narrow[skip];
            t.operands.value = irange_constant(type_integer(&t.pool, 32, false), letter);
            compare(&t, PRINT(&t, letter), letter);
        }
    }
    arena_release(&t.pool.memory);
}

static void any_text_is_split_or_rejected(void)
{
    static const char letters[] = "%%%%%*$.0129-+ #'IhlLqjztdsfgcnpmCS\x80y";
    uint64_t seed = 4;
    range_pool pool = {0};
    format_target target = {&pool, 32, 64, false};
    format_operands unknown = {.string = length_unknown()};
    for (unsigned round = 0; round < 10 * ROUNDS * check_scale() && !check_has_failed(); round++) {
        /* On the heap and of the exact size, so that ASan sees a read past the end. */
        size_t size = random_below(&seed, 40), covered = 0;
        char *text = calloc(size + 1, 1);
        for (size_t i = 0; i < size; i++)
            text[i] = round % 8 == 0 && i > 2 && i + 1 < size
                          ? '9'
                          : letters[random_below(&seed, sizeof letters - 1)];
        format_parser parser = {.text = text};
        for (directive piece; format_next(&parser, &piece); covered += piece.length) {
            CHECK(piece.start == covered && piece.length, "%s has a gap at %zu", text, covered);
            if (round % 16 > 1)
                continue;
            text_length length = format_length(&target, &piece, &unknown);
            CHECK(length.least >= 0 && length.least <= length.most, "%s has no length", text);
        }
        CHECK(parser.is_malformed ? text[covered] == '%' : covered == size, "%s stops early", text);
        free(text);
    }
    arena_release(&pool.memory);
}

static void arguments_are_numbered(void)
{
    directive piece = parse_one("%*.*d");
    CHECK(piece.width.argument == 0 && piece.precision.argument == 1 && piece.argument == 2,
          "stars take their arguments first");
    piece = parse_one("%3$0*1$.*2$lld");
    CHECK(piece.width.argument == 0 && piece.precision.argument == 1 && piece.argument == 2 &&
              piece.flags == FLAG_ZEROS && piece.size == SIZE_LONG_LONG,
          "positions count from 1");
    piece = parse_one("%012.f");
    CHECK(piece.width.written == 12 && piece.precision.written == 0, "a lone point is 0");
}

static void malformed_formats_are_rejected(void)
{
    static const char *const texts[] = {"%",   "%5",     "%y",    "%0$d",          "%hhh",
                                        "%5%", "%d%1$d", "%1$*d", "%99999999999$d"};
    for (unsigned i = 0; i < sizeof texts / sizeof *texts; i++) {
        format_parser parser = {.text = texts[i]};
        for (directive piece; format_next(&parser, &piece);)
            continue;
        CHECK(parser.is_malformed, "%s was accepted", texts[i]);
    }
}

int main(void)
{
    RUN(arguments_are_numbered);
    RUN(malformed_formats_are_rejected);
    RUN(any_text_is_split_or_rejected);
    RUN(integers_print_within_their_lengths);
    RUN(reals_print_within_their_lengths);
    RUN(strings_and_characters_print_within_their_lengths);
    return check_summary();
}
