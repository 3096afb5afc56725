/* Floating ranges as sets, in comparisons, to and from integers, and in whole computations. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/float-oracle.h"

#define EXPECT(r, expected)                                                                        \
    CHECK(strcmp(frange_text(r), expected) == 0, "%s, not %s", frange_text(r), expected)

static range_pool pool;
static const range_type *float_type, *double_type, *wide_type;

static void renew_pool(void)
{
    arena_release(&pool.memory);
    pool = (range_pool){0};
    float_type = type_float(&pool, FORMAT_FLOAT);
    double_type = type_float(&pool, FORMAT_DOUBLE);
    wide_type = type_float(&pool, FORMAT_WIDE);
}

/* Whether there is another round to run.  Each gets its own pool, so that long runs stay small. */
static bool begin_round(unsigned round, unsigned usual_count)
{
    renew_pool();
    return round < usual_count * check_scale() && !check_has_failed();
}

static range between(double low, double high)
{
    return frange_between(double_type, low, high, false);
}

static range constant(double value)
{
    return between(value, value);
}

static range fold(const range_type *type, opcode code, range a, range b)
{
    return op_fold(&(operation){type, code, OVERFLOW_WRAPS}, (range[]){a, b});
}

static range apply(opcode code, range a, range b)
{
    return fold(a->type, code, a, b);
}

static range convert(const range_type *type, range r)
{
    return fold(type, OP_CONVERT, r, NULL);
}

static range solve(opcode code, range result, range a, range b)
{
    return op_solve(&(operation){result->type, code, OVERFLOW_WRAPS}, 0, result, (range[]){a, b});
}

static bool same(range a, range b)
{
    return range_within(a, b) && range_within(b, a);
}

static void ranges_print_with_digits_that_round_trip(void)
{
    EXPECT(frange_between(double_type, -0.0, 1.5, true), "[-0.0, 1.5] NaN");
    EXPECT(between(-INFINITY, INFINITY), "[-Inf, +Inf]");
    EXPECT(real_range(double_type, NAN), "NaN");
    EXPECT(between(0.0, -0.0), "[]");
    EXPECT(between(0.1, 0.1 + 0.2), "[0.1, 0.30000000000000004]");
    EXPECT(between(100, DBL_MAX), "[100.0, 1.7976931348623157e+308]");
}

static void bounds_are_rounded_outwards_to_the_format(void)
{
    const float_format formats[] = {FORMAT_TINY, FORMAT_HALF, FORMAT_BFLOAT, FORMAT_FLOAT};
    uint64_t seed = 1;
    for (unsigned round = 0; begin_round(round, 20000); round++) {
        float_format format = formats[round % 4];
        real value = random_below(&seed, 2) ? random_real(&seed, FORMAT_DOUBLE)
                                            : oracle_next(random_real(&seed, format), FORMAT_DOUBLE,
                                                          random_below(&seed, 2));
        if (isnan(value))
            continue;
        range r = frange_between(type_float(&pool, format), (double)value, (double)value, false);
        real low = oracle_round(value, format, MPFR_RNDD);
        real high = oracle_round(value, format, MPFR_RNDU);
        CHECK(r->real.low == low && r->real.high == high && real_in(low, r) && real_in(high, r),
              "%La in %d digits is %s", value, format.digits, frange_text(r));
    }
}

static void check_pair(range a, range b, const real *values, unsigned count)
{
    const range_type *type = a->type;
    range either = type->empty, both = type->empty, with_order[REL_UNORDERED + 1];
    for (relation order = 0; order <= REL_UNORDERED; order++)
        with_order[order] = type->empty;
    relation orders = REL_NONE;
    for (unsigned i = 0; i < count; i++) {
        bool in_a = real_in(values[i], a), in_b = real_in(values[i], b);
        CHECK(frange_contains(a, (double)values[i]) == in_a, "%Lg in %s", values[i],
              frange_text(a));
        range value = isnan(values[i])
                          ? frange_between(type, 1, 0, true)
                          : frange_between(type, (double)values[i], (double)values[i], false);
        either = in_a || in_b ? range_union(either, value) : either;
        both = in_a && in_b ? range_union(both, value) : both;
        for (unsigned j = 0; j < count && in_a; j++)
            if (real_in(values[j], b)) {
                relation order = oracle_order(values[i], values[j]);
                orders |= order;
                with_order[order] = range_union(with_order[order], value);
            }
    }
    bool right = same(range_union(a, b), either) && same(range_intersect(a, b), both) &&
                 range_order(a, b) == orders && range_within(either, range_widen(a, b, NULL, 0));
    if (range_within(a, b))
        right &= range_intersect(a, b) == a && range_union(b, a) == b;
    for (relation wanted = REL_NONE; wanted <= REL_ANY; wanted++) {
        range exact = type->empty;
        for (relation order = REL_LT; order <= REL_UNORDERED; order *= 2)
            exact = wanted & order ? range_union(exact, with_order[order]) : exact;
        right &= same(range_satisfying(a, wanted, b), exact);
    }
    CHECK(right, "%s and %s", frange_text(a), frange_text(b));
}

static void sets_and_comparisons_are_exact_in_a_tiny_format(void)
{
    static range ranges[MAX_FORMAT_RANGES];
    real values[MAX_FORMAT_VALUES];
    unsigned value_count = all_reals(FORMAT_TINY, values);
    unsigned count = all_franges(type_float(&pool, FORMAT_TINY), ranges);
    for (unsigned i = 0; i < count * count; i++)
        check_pair(ranges[i / count], ranges[i % count], values, value_count);
}

static void a_comparison_keeps_wide_values_rounded_or_not(void)
{
    const float_format formats[] = {FORMAT_WIDE, FORMAT_DOUBLE, FORMAT_FLOAT, FORMAT_SMALL};
    uint64_t seed = 2;
    for (unsigned round = 0; begin_round(round, 40000); round++) {
        float_format format = formats[round % 4];
        format.excess_precision = round % 4 != 0;
        const range_type *type = type_float(&pool, format);
        real limit = random_real(&seed, format);
        real views[2] = {random_below(&seed, 2)
                             ? random_real(&seed, FORMAT_WIDE)
                             : oracle_next(limit, FORMAT_WIDE, random_below(&seed, 2))};
        views[1] = oracle_round(views[0], format, (mpfr_rnd_t)random_below(&seed, 4));
        relation seen = oracle_order(views[random_below(&seed, 2)], limit);
        range other = random_range_around(&seed, type, limit);
        range kept = range_satisfying(random_range_around(&seed, type, views[0]), seen, other);
        CHECK(real_in(views[0], kept) && real_in(views[1], kept), "%La, order %u to %s: %s",
              views[0], seen, frange_text(other), frange_text(kept));
    }
}

static void strict_bounds_step_only_where_a_double_can(void)
{
    range one = frange_between(wide_type, 1, 1, false);
    EXPECT(range_satisfying(wide_type->varying, REL_LT, one), "[-Inf, 1.0]");
    EXPECT(range_satisfying(one, REL_LT, one), "[]");
    EXPECT(range_satisfying(double_type->varying, REL_LT, constant(1)),
           "[-Inf, 0.9999999999999999]");
    EXPECT(apply(OP_SQUARE, frange_between(wide_type, DBL_MAX, DBL_MAX, false), NULL),
           "[1.7976931348623157e+308, +Inf]");
}

static void widening_stops_at_zero_first(void)
{
    EXPECT(range_widen(between(2, 3), between(1, 4), NULL, 0), "[0.0, +Inf]");
    EXPECT(range_widen(between(-3, -2), between(-3, -1), NULL, 0), "[-3.0, -0.0]");
    EXPECT(range_widen(between(0, 3), between(-0.0, 3), NULL, 0), "[-0.0, 3.0]");
    EXPECT(range_widen(between(0, 3), between(-1, 3), NULL, 0), "[-Inf, 3.0]");
}

static void a_copy_outlives_its_pool(void)
{
    range_pool other = {0};
    const range_type *type = type_float(&other, FORMAT_DOUBLE);
    range copy = range_copy(&pool, frange_between(type, -1, 2, true));
    CHECK(range_copy(&pool, type->varying) == double_type->varying, "varying is not unique");
    arena_release(&other.memory);
    EXPECT(copy, "[-1.0, 2.0] NaN");
}

static num to_num(mpz_srcptr n)
{
    num result = 0;
    for (size_t i = mpz_size(n); i-- > 0;)
        result = num_add(&pool.memory, num_shl(&pool.memory, result, GMP_NUMB_BITS),
                         mpz_getlimbn(n, (mp_size_t)i));
    return mpz_sgn(n) < 0 ? num_neg(&pool.memory, result) : result;
}

static const range_type *random_integer_type(uint64_t *seed)
{
    const unsigned precisions[] = {1, 3, 8, 32, 64, 128, 200, 1100};
    return type_integer(&pool, precisions[random_below(seed, 8)], random_below(seed, 2));
}

static const range_type *random_float_type(uint64_t *seed)
{
    const float_format formats[] = {FORMAT_SMALL, FORMAT_HALF, FORMAT_FLOAT, FORMAT_DOUBLE,
                                    FORMAT_WIDE};
    return type_float(&pool, formats[random_below(seed, 5)]);
}

static bool fits(num n, const range_type *type)
{
    return num_le(type->min, n) && num_le(n, type->max);
}

static void integers_convert_to_their_neighbours(void)
{
    uint64_t seed = 3;
    gmp_randstate_t state;
    gmp_randinit_default(state);
    mpz_t n;
    mpz_init(n);
    for (unsigned round = 0; begin_round(round, 20000); round++) {
        const range_type *from = random_integer_type(&seed), *to = random_float_type(&seed);
        mpz_rrandomb(n, state, random_below(&seed, from->precision + 1));
        if (from->is_signed && random_below(&seed, 2))
            mpz_neg(n, n);
        num value = to_num(n);
        if (!fits(value, from))
            continue;
        range down = real_range(to, oracle_round_integer(n, to->format, MPFR_RNDD));
        range up = real_range(to, oracle_round_integer(n, to->format, MPFR_RNDU));
        range source = irange_constant(from, value), folded = convert(to, source);
        CHECK(range_within(range_union(down, up), folded), "%s: %s is unsound", frange_text(source),
              frange_text(folded));
        CHECK(range_within(folded, range_union(down, up)), "%s: %s is loose", frange_text(source),
              frange_text(folded));

        range known = random_below(&seed, 2) ? down : up;
        range solved = solve(OP_CONVERT, known, from->varying, NULL);
        if (!CHECK(irange_contains(solved, value), "%s loses %s", frange_text(known),
                   frange_text(source)) ||
            to == wide_type)
            continue;
        const num ends[] = {irange_low(solved), irange_high(solved)};
        for (unsigned i = 0; i < 2; i++)
            CHECK(!range_is_empty(
                      range_intersect(known, convert(to, irange_constant(from, ends[i])))),
                  "%s from %s is loose", frange_text(solved), frange_text(known));
    }
    mpz_clear(n);
    gmp_randclear(state);
}

/* Varying where the conversion may give anything. */
static range truncated(real value, const range_type *type)
{
    if (!isfinite(value))
        return type->varying;
    MPFR_DECL_INIT(exact, LDBL_MANT_DIG);
    mpfr_set_ld(exact, value, MPFR_RNDN);
    mpz_t n;
    mpz_init(n);
    mpfr_get_z(n, exact, MPFR_RNDZ);
    bool small = mpz_sizeinbase(n, 2) <= type->precision;
    range r = small && fits(to_num(n), type) ? irange_constant(type, to_num(n)) : type->varying;
    mpz_clear(n);
    return r;
}

static void floats_truncate_or_give_anything(void)
{
    uint64_t seed = 4;
    for (unsigned round = 0; begin_round(round, 30000); round++) {
        const range_type *from = random_float_type(&seed), *to = random_integer_type(&seed);
        real value = random_real(&seed, from->format);
        if (random_below(&seed, 4) == 0) {
            real limit = copysignl(ldexpl(1, (int)to->precision - to->is_signed), value);
            value = oracle_next(oracle_round(limit, from->format, MPFR_RNDN), from->format,
                                random_below(&seed, 2));
        }
        range source = random_range_around(&seed, from, value), folded = convert(to, source);
        range exact = truncated(value, to), known = exact;
        CHECK(range_within(exact, folded), "%s: %s misses %La", frange_text(source),
              frange_text(folded), value);
        if (source->count && !source->maybe_nan) {
            range low = truncated(source->real.low, to), high = truncated(source->real.high, to);
            range ends = range_union(low, high);
            CHECK(range_within(folded, irange_between(to, irange_low(ends), irange_high(ends))),
                  "%s: %s is loose", frange_text(source), frange_text(folded));
        }

        if (range_is_varying(exact))
            known = irange_constant(to, random_next(&seed));
        range solved = solve(OP_CONVERT, known, source, NULL);
        if (!CHECK(real_in(value, solved), "%s: %s loses %La", frange_text(source),
                   frange_text(known), value) ||
            from == wide_type || !solved->count)
            continue;
        CHECK(range_within(known, truncated(solved->real.low, to)) &&
                  range_within(known, truncated(solved->real.high, to)),
              "%s from %s is loose", frange_text(solved), frange_text(known));
    }
}

static void a_nan_has_either_sign_bit(void)
{
    const range_type *type = type_integer(&pool, 32, true);
    CHECK(same(fold(type, OP_SIGNBIT, between(0, 1), NULL), type->zero), "positive");
    CHECK(same(fold(type, OP_SIGNBIT, between(-1, -0.0), NULL), type->nonzero), "negative");
    CHECK(range_is_varying(fold(type, OP_SIGNBIT, between(-0.0, 0), NULL)), "both zeros");
    CHECK(range_is_varying(fold(type, OP_SIGNBIT, frange_between(double_type, 1, 2, true), NULL)),
          "NaN");
    EXPECT(solve(OP_SIGNBIT, type->zero, double_type->varying, NULL), "[0.0, +Inf] NaN");
    EXPECT(solve(OP_SIGNBIT, type->nonzero, double_type->varying, NULL), "[-Inf, -0.0] NaN");
}

static void a_zero_says_little_about_signs_and_factors(void)
{
    range any = double_type->varying;
    EXPECT(range_satisfying(any, REL_EQ, constant(0)), "[-0.0, 0.0]");
    EXPECT(apply(OP_DIV, constant(1), range_satisfying(between(-1, 1), REL_GE, constant(0))),
           "[-Inf, +Inf]");
    CHECK(frange_contains(solve(OP_MUL, constant(0), any, constant(1e-200)), 1e-200), "underflow");

    /* The program may round down. */
    EXPECT(apply(OP_SUB, constant(1), constant(1)), "[-0.0, 0.0]");
}

static void sine_and_cosine_follow_small_angles(void)
{
    EXPECT(apply(OP_SIN, between(0, 3), NULL), "[0.0, 1.0]");
    EXPECT(apply(OP_COS, between(0, INFINITY), NULL), "[-1.0, 1.0] NaN");
    EXPECT(apply(OP_SIN, constant(INFINITY), NULL), "NaN");
    CHECK(range_within(apply(OP_COS, between(-1, 1), NULL), between(0.54, 1)), "cosine");
    CHECK(range_within(apply(OP_SIN, between(-3, -2), NULL), between(-0.91, -0.14)), "sine");
}

static void everyday_computations_are_bounded(void)
{
    range any = double_type->varying, total = constant(0), square = apply(OP_SQUARE, any, NULL);
    for (int round = 0; round < 3; round++)
        total = range_widen(total, apply(OP_ADD, total, apply(OP_ABS, any, NULL)), NULL, 0);
    EXPECT(total, "[0.0, +Inf] NaN");
    EXPECT(apply(OP_ADD, square, square), "[0.0, +Inf] NaN");
    EXPECT(solve(OP_ABS, range_satisfying(any, REL_LE, constant(2.5)), any, NULL), "[-2.5, 2.5]");
    EXPECT(apply(OP_FMIN, apply(OP_FMAX, any, constant(-1)), constant(1)), "[-1.0, 1.0]");
    EXPECT(apply(OP_MAX, any, constant(1)), "[1.0, +Inf] NaN");
    EXPECT(apply(OP_MUL, between(-0.0, 1), constant(100)), "[-0.0, 100.0]");
    EXPECT(solve(OP_MUL, between(-10, 10), any, constant(2)), "[-5.0, 5.0]");

    const range_type *word = type_integer(&pool, 32, false);
    range count = convert(double_type, word->varying);
    range ratio = apply(OP_DIV, apply(OP_ADD, count, constant(1)), count);
    CHECK(!ratio->maybe_nan && frange_contains(ratio, INFINITY), "%s", frange_text(ratio));
    range wave = apply(OP_SIN, apply(OP_MUL, count, constant(0.001)), NULL);
    EXPECT(convert(type_integer(&pool, 32, true), apply(OP_MUL, wave, constant(127.5))),
           "[-127, 127]");
    EXPECT(apply(OP_MUL, convert(float_type, irange_between(word, 0, 0xffffff)),
                 frange_between(float_type, 0x1p-24, 0x1p-24, false)),
           "[0.0, 0.9999999403953552]");
}

int main(void)
{
    renew_pool();
    RUN(ranges_print_with_digits_that_round_trip);
    RUN(bounds_are_rounded_outwards_to_the_format);
    RUN(sets_and_comparisons_are_exact_in_a_tiny_format);
    RUN(a_comparison_keeps_wide_values_rounded_or_not);
    RUN(strict_bounds_step_only_where_a_double_can);
    RUN(widening_stops_at_zero_first);
    RUN(a_copy_outlives_its_pool);
    RUN(integers_convert_to_their_neighbours);
    RUN(floats_truncate_or_give_anything);
    RUN(a_nan_has_either_sign_bit);
    RUN(a_zero_says_little_about_signs_and_factors);
    RUN(sine_and_cosine_follow_small_angles);
    RUN(everyday_computations_are_bounded);
    arena_release(&pool.memory);
    mpfr_free_cache();
    return check_summary();
}
