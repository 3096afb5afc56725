/* Arithmetic on polynomials; see passes/loops/poly.h. */
#include "passes/loops/poly.h"

#include "range-ops/interval.h"

enum { FACTOR_BITS = 100 };

typedef struct builder {
    arena *memory;
    num constant;
    unsigned count;
    bool overflows;
    monomial terms[2 * MAX_MONOMIALS];
} builder;

static unsigned number_of(const variable *v)
{
    return *(const unsigned *)v;
}

static int compare_terms(const monomial *a, const monomial *b)
{
    for (unsigned i = 0; i < a->degree && i < b->degree; i++)
        if (a->variables[i] != b->variables[i])
            return number_of(a->variables[i]) < number_of(b->variables[i]) ? -1 : 1;
    return (int)a->degree - (int)b->degree;
}

static void begin(builder *sum, arena *memory)
{
    sum->memory = memory;
    sum->constant = 0;
    sum->count = 0;
    sum->overflows = false;
}

static void accumulate(builder *sum, num *total, num a, num b)
{
    num result = num_add(sum->memory, *total, num_mul(sum->memory, a, b));
    if (num_bit_length(num_abs(sum->memory, result)) > FACTOR_BITS)
        sum->overflows = true;
    else
        *total = result;
}

static void add_term(builder *sum, const monomial *term, num factor)
{
    if (!term->degree) {
        accumulate(sum, &sum->constant, term->factor, factor);
        return;
    }
    unsigned at = 0;
    while (at < sum->count && compare_terms(&sum->terms[at], term) < 0)
        at++;
    if (at == sum->count || compare_terms(&sum->terms[at], term)) {
        if (sum->count == 2 * MAX_MONOMIALS) {
            sum->overflows = true;
            return;
        }
        memmove(&sum->terms[at + 1], &sum->terms[at], (sum->count++ - at) * sizeof *term);
        sum->terms[at] = *term;
        sum->terms[at].factor = 0;
    }
    accumulate(sum, &sum->terms[at].factor, term->factor, factor);
}

static void add_poly(builder *sum, const poly *p, num factor)
{
    accumulate(sum, &sum->constant, p->constant, factor);
    for (unsigned i = 0; i < p->count; i++)
        add_term(sum, &p->terms[i], factor);
}

static const poly *finish(const builder *sum)
{
    poly *p = arena_alloc(sum->memory, sizeof *p + sum->count * sizeof(monomial));
    *p = (poly){sum->memory, sum->constant, 0};
    for (unsigned i = 0; i < sum->count; i++)
        if (sum->terms[i].factor)
            p->terms[p->count++] = sum->terms[i];
    return sum->overflows || p->count > MAX_MONOMIALS ? NULL : p;
}

/* The constant counts as the term after the last. */
static monomial term_at(const poly *p, unsigned index)
{
    return index < p->count ? p->terms[index] : (monomial){.factor = p->constant};
}

static bool multiply_by(monomial *term, variable *v)
{
    if (term->degree == MAX_DEGREE)
        return false;
    unsigned at = term->degree++;
    for (; at && number_of(term->variables[at - 1]) > number_of(v); at--)
        term->variables[at] = term->variables[at - 1];
    term->variables[at] = v;
    return true;
}

static bool divide_by(monomial *term, const variable *v)
{
    unsigned at = 0;
    while (at < term->degree && term->variables[at] != v)
        at++;
    if (at == term->degree)
        return false;
    for (term->degree--; at < term->degree; at++)
        term->variables[at] = term->variables[at + 1];
    return true;
}

variable *poly_next_variable(const poly *p, unsigned *place)
{
    if (!p || *place / MAX_DEGREE == p->count)
        return NULL;
    const monomial *term = &p->terms[*place / MAX_DEGREE];
    unsigned at = *place % MAX_DEGREE;
    *place += at + 1 < term->degree ? 1 : MAX_DEGREE - at;
    return term->variables[at];
}

const poly *poly_term(arena *memory, const monomial *term)
{
    builder sum;
    begin(&sum, memory);
    add_term(&sum, term, 1);
    return finish(&sum);
}

const poly *poly_number(arena *memory, num value)
{
    return poly_term(memory, &(monomial){.factor = value});
}

const poly *poly_variable(arena *memory, variable *v)
{
    return v ? poly_term(memory, &(monomial){1, 1, {v}}) : NULL;
}

const poly *poly_add(const poly *a, const poly *b, num factor)
{
    if (!a || !b)
        return NULL;
    builder sum;
    begin(&sum, a->memory);
    add_poly(&sum, a, 1);
    add_poly(&sum, b, factor);
    return finish(&sum);
}

const poly *poly_plus(const poly *p, num constant)
{
    return p && constant ? poly_add(p, &(poly){.constant = constant}, 1) : p;
}

const poly *poly_times(const poly *p, num factor)
{
    return p && factor != 1 ? poly_add(&(poly){.memory = p->memory}, p, factor) : p;
}

const poly *poly_product(const poly *a, const poly *b)
{
    if (!a || !b)
        return NULL;
    builder sum;
    begin(&sum, a->memory);
    for (unsigned i = 0; i <= a->count; i++) {
        for (unsigned k = 0; k <= b->count; k++) {
            monomial term = term_at(a, i), other = term_at(b, k);
            for (unsigned d = 0; d < other.degree; d++)
                sum.overflows |= !multiply_by(&term, other.variables[d]);
            add_term(&sum, &term, other.factor);
        }
    }
    return finish(&sum);
}

const poly *poly_divide(const poly *p, const poly *divisor)
{
    if (!p || !divisor || divisor->count + (divisor->constant != 0) != 1)
        return NULL;
    const monomial by = term_at(divisor, 0);
    builder sum;
    begin(&sum, p->memory);
    for (unsigned i = 0; i < p->count + (p->constant != 0); i++) {
        monomial term = term_at(p, i);
        sum.overflows |= term.factor % by.factor != 0;
        term.factor /= by.factor;
        for (unsigned d = 0; d < by.degree; d++)
            sum.overflows |= !divide_by(&term, by.variables[d]);
        add_term(&sum, &term, 1);
    }
    return finish(&sum);
}

const poly *poly_split(const poly *p, const variable *v, const poly **rest)
{
    *rest = NULL;
    if (!p)
        return NULL;
    builder with, without;
    begin(&with, p->memory);
    begin(&without, p->memory);
    for (unsigned i = 0; i <= p->count; i++) {
        monomial term = term_at(p, i);
        add_term(divide_by(&term, v) ? &with : &without, &term, 1);
    }
    *rest = finish(&without);
    return finish(&with);
}

const poly *poly_substitute(const poly *p, const variable *v, const poly *value)
{
    if (!poly_has(p, v))
        return p;
    const poly *rest, *factor = poly_split(p, v, &rest);
    return poly_add(rest, poly_product(poly_substitute(factor, v, value), value), 1);
}

bool poly_has(const poly *p, const variable *v)
{
    const variable *each;
    FOR_EACH_VARIABLE (each, p)
        if (each == v)
            return true;
    return false;
}

bool poly_equal(const poly *a, const poly *b)
{
    if (!a || !b || a->count != b->count || a->constant != b->constant)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (a->terms[i].factor != b->terms[i].factor || compare_terms(&a->terms[i], &b->terms[i]))
            return false;
    return true;
}

/* If a guard's tests contradict each other, a variable's lower bound exceeds its upper one. */
static interval ordered(interval bounds)
{
    return (interval){num_min(bounds.low, bounds.high), num_max(bounds.low, bounds.high)};
}

interval monomial_bounds(arena *memory, const monomial *term, variable_bounds *of, void *context)
{
    interval product = of(context, term->variables[0]);
    for (unsigned i = 1; i < term->degree; i++) {
        interval left = ordered(product), right = ordered(of(context, term->variables[i]));
        product = interval_product(memory, &left, &right);
    }
    return product;
}

interval poly_bounds(const poly *p, variable_bounds *of, void *context)
{
    arena *memory = p->memory;
    interval sum = {p->constant, p->constant};
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        interval product = ordered(monomial_bounds(memory, term, of, context));
        interval part = interval_scaled(memory, &product, term->factor);
        sum = interval_sum(memory, &sum, &part);
    }
    return sum;
}
