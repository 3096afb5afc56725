/* Each operation on magnitudes gives at least the exact result at random points, and no more than
   its rounding explains. */
#include "passes/values/magnitude.h"
#include "testsuite/unit/check.h"

enum { SYMBOLS = 3, ROUNDS = 4000, UNIT = 1 << FRACTION_BITS };

typedef struct sample {
    arena memory;
    /* Indexed by symbol_id. */
    num values[SYMBOLS + 1];
    const magnitude *a, *b;
    symbol_id symbol;
    unsigned shift;
} sample;

static symbol_id random_symbol(uint64_t *seed)
{
    return (symbol_id)(1 + random_below(seed, SYMBOLS));
}

static const magnitude *random_magnitude(sample *s, uint64_t *seed)
{
    const magnitude *sum = magnitude_number(&s->memory, random_below(seed, 3));
    for (unsigned terms = random_below(seed, 4); terms; terms--) {
        const magnitude *term = magnitude_number(&s->memory, random_below(seed, 200));
        for (unsigned degree = random_below(seed, 3); degree; degree--)
            term = magnitude_product(term, magnitude_symbol(&s->memory, random_symbol(seed)));
        sum = magnitude_sum(
            sum, magnitude_shifted(term, random_below(seed, 2) * random_below(seed, 20)));
    }
    return sum;
}

/* The value of M's terms without their factors if IS_BARE; otherwise that of M, times UNIT. */
static num evaluate(const sample *s, const magnitude *m, bool is_bare)
{
    num sum = 0;
    for (const magnitude_term *term = m->terms; term < m->terms + m->count; term++) {
        num product = is_bare ? 1 : term->factor;
        for (unsigned i = 0; i < MAX_POWER; i++)
            product *= term->symbols[i] ? s->values[term->symbols[i]] : 1;
        sum += product;
    }
    return sum;
}

static num value_of(const sample *s, const magnitude *m)
{
    return evaluate(s, m, false);
}

static void for_samples(void (*test)(sample *s))
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < ROUNDS * check_scale() && !check_has_failed(); round++) {
        sample s = {.symbol = random_symbol(&seed)};
        s.shift = random_below(&seed, 40);
        for (unsigned i = 1; i <= SYMBOLS; i++)
            s.values[i] = random_below(&seed, 30);
        s.a = random_magnitude(&s, &seed);
        s.b = random_magnitude(&s, &seed);
        test(&s);
        arena_release(&s.memory);
    }
}

static void check_arithmetic(sample *s)
{
    const num a = value_of(s, s->a), b = value_of(s, s->b);
    CHECK(value_of(s, magnitude_sum(s->a, s->b)) == a + b, "a sum");
    const num larger = value_of(s, magnitude_larger(s->a, s->b));
    CHECK(larger >= num_max(a, b) && larger <= a + b, "the larger of two");
    CHECK(value_of(s, magnitude_larger(s->a, s->a)) == a, "the larger of equals");
    const num product = value_of(s, magnitude_product(s->a, s->b)) * UNIT;
    CHECK(product >= a * b &&
              product <= a * b + (UNIT - 1) * evaluate(s, s->a, true) * evaluate(s, s->b, true),
          "a product");
    const num divisor = (num)1 << s->shift;
    const num shifted = value_of(s, magnitude_shifted(s->a, s->shift)) * divisor;
    CHECK(shifted >= a && shifted <= a + (divisor - 1) * evaluate(s, s->a, true), "a shift by %u",
          s->shift);
}

static void arithmetic_rounds_up(void)
{
    for_samples(check_arithmetic);
}

static void check_split(sample *s)
{
    const magnitude *rest, *factor = magnitude_split(s->a, s->symbol, &rest);
    CHECK(!magnitude_uses(rest, s->symbol), "the rest has the symbol");
    CHECK(factor->count == magnitude_uses(s->a, s->symbol), "the count of uses");
    CHECK(value_of(s, rest) + value_of(s, factor) * s->values[s->symbol] == value_of(s, s->a),
          "a split");
    const magnitude *replaced = magnitude_substitute(s->a, s->symbol, s->b);
    if (!replaced)
        return;
    const num found = value_of(s, replaced), exact = value_of(s, s->b);
    s->values[s->symbol] = exact / UNIT;
    CHECK(found >= value_of(s, s->a), "a substitution is too small");
    bool is_whole = true;
    for (unsigned i = 0; i < s->b->count; i++)
        is_whole &= s->b->terms[i].factor % UNIT == 0;
    CHECK(!is_whole || found == value_of(s, s->a), "a substitution without fractions");
}

static void splitting_and_substitution_agree_with_values(void)
{
    for_samples(check_split);
}

static void check_order(sample *s)
{
    const magnitude *larger = magnitude_larger(s->a, s->b);
    CHECK(magnitude_covers(larger, s->a) && magnitude_covers(larger, s->b), "the larger of two");
    CHECK(!magnitude_covers(s->a, s->b) || value_of(s, s->a) >= value_of(s, s->b), "a cover");
    const magnitude *least = magnitude_shifted(magnitude_symbol(&s->memory, s->symbol), 200);
    CHECK(!magnitude_covers(s->a, magnitude_sum(s->a, least)), "the least addend is lost");
    CHECK(magnitude_covers(magnitude_product(s->a, s->b), magnitude_product(s->b, s->a)),
          "the order of factors matters");
    double values[SYMBOLS + 1];
    for (unsigned i = 0; i <= SYMBOLS; i++)
        values[i] = (double)s->values[i];
    CHECK((num)(magnitude_value(s->a, values) * UNIT) == value_of(s, s->a), "an approximation");
}

static void covering_implies_order(void)
{
    for_samples(check_order);
}

static void what_outgrows_the_limits_is_null(void)
{
    arena memory = {0};
    const magnitude *x = magnitude_symbol(&memory, 1), *power = x, *many = x, *rest;
    for (unsigned i = 1; i < MAX_POWER; i++)
        power = magnitude_product(power, x);
    CHECK(power && !magnitude_product(power, x) && !magnitude_product(x, power), "powers");
    for (unsigned id = 2; id <= MAX_SYMBOLS; id++)
        many = magnitude_sum(many, magnitude_symbol(&memory, (symbol_id)id));
    CHECK(!many, "terms");
    const magnitude *most = magnitude_number(&memory, UINT64_MAX);
    const magnitude *half = magnitude_number(&memory, (num)1 << 32);
    CHECK(most && magnitude_product(most, x) && !magnitude_number(&memory, (num)1 << 64) &&
              !magnitude_sum(most, most) && !magnitude_product(half, half) &&
              !magnitude_product(most, most),
          "factors");
    CHECK(!magnitude_sum(x, NULL) && !magnitude_larger(NULL, x) && !magnitude_product(x, NULL) &&
              !magnitude_shifted(NULL, 1) && !magnitude_split(NULL, 1, &rest) && !rest &&
              !magnitude_substitute(x, 1, NULL),
          "null operands");
    arena_release(&memory);
}

int main(void)
{
    RUN(arithmetic_rounds_up);
    RUN(splitting_and_substitution_agree_with_values);
    RUN(covering_implies_order);
    RUN(what_outgrows_the_limits_is_null);
    return check_summary();
}
