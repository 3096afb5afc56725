/* Exact integers against GMP, on both sides of the point where they stop being small. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/evaluate.h"
#include "testsuite/unit/integer-samples.h"

enum { PAIRS_PER_SCALE = 20000 };

typedef struct pair {
    arena *memory;
    uint64_t seed;
    num a, b;
    mpz_t x, y, expected;
} pair;

static void for_many_pairs(void (*check)(pair *p))
{
    static const unsigned widths[] = {5, 63, 64, 65, 124, 125, 126, 128, 129, 300};
    pair p = {.seed = 1};
    mpz_inits(p.x, p.y, p.expected, NULL);
    for (unsigned n = 0; n < PAIRS_PER_SCALE * check_scale() && !check_has_failed(); n++) {
        range_pool pool = {0};
        p.memory = &pool.memory;
        p.a = sample_value(&p.seed, type_integer(&pool, widths[n % 10], true));
        p.b = sample_value(&p.seed, type_integer(&pool, widths[n / 10 % 10], true));
        num_to_mpz(p.x, p.a);
        num_to_mpz(p.y, p.b);
        check(&p);
        arena_release(&pool.memory);
    }
    mpz_clears(p.x, p.y, p.expected, NULL);
}

/* The number is the expected one, and is small exactly if it can be. */
static void expect(pair *p, const char *what, num actual)
{
    mpz_t value;
    mpz_init(value);
    num_to_mpz(value, actual);
    bool is_equal = mpz_cmp(value, p->expected) == 0;
    if (mpz_sgn(value) < 0)
        mpz_com(value, value);
    bool is_small = mpz_sizeinbase(value, 2) <= NUM_SMALL_BITS;
    mpz_clear(value);
    if (!CHECK(is_equal && is_small == num_is_small(actual), "wrong %s", what))
        gmp_printf("  of %Zd and %Zd\n", p->x, p->y);
}

static void check_order(pair *p)
{
    int order = mpz_cmp(p->x, p->y);
    CHECK(num_lt(p->a, p->b) == (order < 0) && num_le(p->a, p->b) == (order <= 0) &&
              num_eq(p->a, p->b) == (order == 0),
          "wrong order");
    CHECK((p->a > 0) - (p->a < 0) == mpz_sgn(p->x), "C's comparison with zero is wrong");
    mpz_set(p->expected, order < 0 ? p->x : p->y);
    expect(p, "minimum", num_min(p->a, p->b));
    mpz_set(p->expected, order < 0 ? p->y : p->x);
    expect(p, "maximum", num_max(p->a, p->b));
}

static void check_arithmetic(pair *p)
{
    static const struct {
        const char *name;
        num (*ours)(arena *, num, num);
        void (*theirs)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    } operators[] = {
        {"sum", num_add, mpz_add}, {"difference", num_sub, mpz_sub}, {"product", num_mul, mpz_mul},
        {"gcd", num_gcd, mpz_gcd}, {"and", num_and, mpz_and},        {"or", num_or, mpz_ior},
        {"xor", num_xor, mpz_xor},
    };
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        operators[i].theirs(p->expected, p->x, p->y);
        expect(p, operators[i].name, operators[i].ours(p->memory, p->a, p->b));
    }
    mpz_com(p->expected, p->x);
    expect(p, "complement", num_not(p->memory, p->a));
    mpz_neg(p->expected, p->x);
    expect(p, "negation", num_neg(p->memory, p->a));
    mpz_abs(p->expected, p->x);
    expect(p, "magnitude", num_abs(p->memory, p->a));
    mpz_sqrt(p->expected, p->expected);
    expect(p, "square root", num_sqrt(p->memory, num_abs(p->memory, p->a)));
}

static void nearest_quotient(mpz_ptr quotient, mpz_srcptr x, mpz_srcptr y)
{
    mpz_mul_2exp(quotient, x, 1);
    mpz_tdiv_q(quotient, quotient, y);
    if (mpz_sgn(quotient) < 0)
        mpz_fdiv_q_2exp(quotient, quotient, 1);
    else
        mpz_cdiv_q_2exp(quotient, quotient, 1);
}

static void check_division(pair *p)
{
    static void (*const quotients[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [ROUND_TO_ZERO] = mpz_tdiv_q,
        [ROUND_DOWN] = mpz_fdiv_q,
        [ROUND_UP] = mpz_cdiv_q,
        [ROUND_NEAREST] = nearest_quotient,
    };
    for (rounding mode = ROUND_TO_ZERO; p->b != 0 && mode <= ROUND_NEAREST; mode++) {
        quotients[mode](p->expected, p->x, p->y);
        expect(p, "quotient", num_div(p->memory, p->a, p->b, mode));
        mpz_mul(p->expected, p->expected, p->y);
        mpz_sub(p->expected, p->x, p->expected);
        expect(p, "remainder", num_mod(p->memory, p->a, p->b, mode));
    }
}

static void check_bits(pair *p)
{
    unsigned count = random_below(&p->seed, 200);
    mpz_mul_2exp(p->expected, p->x, count);
    expect(p, "left shift", num_shl(p->memory, p->a, count));
    mpz_fdiv_q_2exp(p->expected, p->x, count);
    expect(p, "right shift", num_shr(p->memory, p->a, count));
    CHECK(p->a == 0 || num_ctz(p->a) == mpz_scan1(p->x, 0), "wrong count of trailing zeros");
    if (p->a < 0)
        return;
    size_t length = p->a ? mpz_sizeinbase(p->x, 2) : 0;
    CHECK(num_bit_length(p->a) == length, "wrong length");
    CHECK(num_popcount(p->a) == mpz_popcount(p->x), "wrong count of ones");
    mpz_ui_pow_ui(p->expected, 2, length);
    mpz_sub_ui(p->expected, p->expected, 1);
    expect(p, "smear", num_smear(p->memory, p->a));
}

static void check_words(pair *p)
{
    int64_t words[6];
    unsigned count = 1 + random_below(&p->seed, 6);
    num_to_words(p->a, words, count);
    mpz_fdiv_r_2exp(p->expected, p->x, 64UL * count);
    if (words[count - 1] < 0)
        mpz_cdiv_r_2exp(p->expected, p->expected, 64UL * count);
    expect(p, "round trip", num_from_words(p->memory, words, count));
}

static void orders_agree_with_gmp(void)
{
    for_many_pairs(check_order);
}

static void arithmetic_agrees_with_gmp(void)
{
    for_many_pairs(check_arithmetic);
}

static void division_rounds_in_each_mode(void)
{
    for_many_pairs(check_division);
}

static void shifts_and_counts_agree_with_gmp(void)
{
    for_many_pairs(check_bits);
}

static void words_hold_the_low_bits(void)
{
    for_many_pairs(check_words);
}

static void a_copy_outlives_its_source(void)
{
    range_pool pool = {0};
    arena source = {0};
    num copy = num_copy(&pool.memory, num_neg(&source, num_shl(&source, 1, 130)));
    arena_release(&source);
    const char *text = irange_text(irange_between(type_integer(&pool, 200, true), copy, 0));
    CHECK(strcmp(text, "[-1361129467683753853853498429727072845824, 0]") == 0, "got %s", text);
    arena_release(&pool.memory);
}

int main(void)
{
    RUN(orders_agree_with_gmp);
    RUN(arithmetic_agrees_with_gmp);
    RUN(division_rounds_in_each_mode);
    RUN(shifts_and_counts_agree_with_gmp);
    RUN(words_hold_the_low_bits);
    RUN(a_copy_outlives_its_source);
    return check_summary();
}
