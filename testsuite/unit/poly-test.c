/* Each operation on polynomials agrees with that on their values at random points. */
#include "passes/loops/poly.h"
#include "testsuite/unit/check.h"

enum { VARIABLES = 3, ROUNDS = 4000 };

struct variable {
    unsigned number;
    interval values;
    num value;
};

typedef struct sample {
    arena memory;
    variable variables[VARIABLES];
    const poly *a, *b;
} sample;

static num small(uint64_t *seed)
{
    return (num)random_below(seed, 13) - 6;
}

static const poly *random_poly(sample *s, uint64_t *seed)
{
    const poly *sum = poly_number(&s->memory, small(seed));
    for (unsigned terms = random_below(seed, 4); terms; terms--) {
        const poly *term = poly_number(&s->memory, 1);
        for (unsigned degree = 1 + random_below(seed, 2); degree; degree--)
            term = poly_product(
                term, poly_variable(&s->memory, &s->variables[random_below(seed, VARIABLES)]));
        sum = poly_add(sum, term, small(seed));
    }
    return sum;
}

static num value_of(const poly *p)
{
    num sum = p->constant;
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        num product = term->factor;
        for (unsigned i = 0; i < term->degree; i++)
            product *= term->variables[i]->value;
        sum += product;
    }
    return sum;
}

static void for_samples(void (*test)(sample *s))
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < ROUNDS * check_scale() && !check_has_failed(); round++) {
        sample s = {0};
        for (unsigned i = 0; i < VARIABLES; i++) {
            num value = small(&seed);
            interval values = {value - random_below(&seed, 4), value + random_below(&seed, 4)};
            s.variables[i] = (variable){i + 1, values, value};
        }
        s.a = random_poly(&s, &seed);
        s.b = random_poly(&s, &seed);
        test(&s);
        arena_release(&s.memory);
    }
}

static void check_arithmetic(sample *s)
{
    num a = value_of(s->a), b = value_of(s->b);
    const poly *product = poly_product(s->a, s->b), *quotient = poly_divide(s->a, s->b);
    CHECK(value_of(poly_add(s->a, s->b, -3)) == a - 3 * b, "a sum");
    CHECK(!product || value_of(product) == a * b, "a product");
    CHECK(!quotient || poly_equal(poly_product(quotient, s->b), s->a), "a quotient");
    CHECK(poly_equal(poly_add(poly_add(s->a, s->b, 1), s->a, -1), s->b), "terms that cancel");
}

static void check_substitution(sample *s)
{
    variable *v = &s->variables[0];
    const poly *rest, *factor = poly_split(s->a, v, &rest);
    CHECK(!poly_has(rest, v) && value_of(rest) + value_of(factor) * v->value == value_of(s->a),
          "a split");
    const poly *replaced = poly_substitute(s->a, v, s->b);
    num found = replaced ? value_of(replaced) : 0;
    v->value = value_of(s->b);
    CHECK(!replaced || found == value_of(s->a), "a substitution");
}

static interval values_of(void *unused, variable *v)
{
    (void)unused;
    return v->values;
}

static void check_bounds(sample *s)
{
    interval bounds = poly_bounds(s->a, values_of, NULL);
    CHECK(bounds.low <= value_of(s->a) && value_of(s->a) <= bounds.high, "the bounds");
}

static void arithmetic_agrees_with_values(void)
{
    for_samples(check_arithmetic);
}

static void substitution_agrees_with_values(void)
{
    for_samples(check_substitution);
}

static void bounds_hold_the_value(void)
{
    for_samples(check_bounds);
}

static void what_outgrows_the_limits_is_null(void)
{
    arena memory = {0};
    variable v = {.number = 1};
    const poly *x = poly_variable(&memory, &v), *power = x, *large = x;
    for (unsigned i = 0; i < MAX_DEGREE; i++) {
        power = poly_product(power, x);
        large = poly_times(large, (num)1 << 60);
    }
    CHECK(!power && !large && !poly_add(x, power, 1), "a polynomial was kept");
    arena_release(&memory);
}

int main(void)
{
    RUN(arithmetic_agrees_with_values);
    RUN(substitution_agrees_with_values);
    RUN(bounds_hold_the_value);
    RUN(what_outgrows_the_limits_is_null);
    return check_summary();
}
