/* The arithmetic of magnitudes; see magnitude.h. */
#include "passes/values/magnitude.h"

#include <string.h>

/* A factor of more bits exceeds every type that is tracked. */
enum { MAX_TERMS = 48, FACTOR_BITS = 64 + FRACTION_BITS };

typedef struct builder {
    unsigned count;
    bool is_too_large;
    magnitude_term terms[MAX_TERMS];
} builder;

static const magnitude_term *find(const magnitude_term *terms, unsigned count,
                                  const magnitude_term *like)
{
    for (unsigned i = 0; i < count; i++)
        if (!memcmp(terms[i].symbols, like->symbols, sizeof like->symbols))
            return &terms[i];
    return NULL;
}

/* With KEEPS_LARGER, two like terms give the larger one instead of their sum. */
static void add(builder *b, magnitude_term term, bool keeps_larger)
{
    const magnitude_term *like = find(b->terms, b->count, &term);
    if (like)
        term.factor =
            keeps_larger ? num_max(like->factor, term.factor) : like->factor + term.factor;
    b->is_too_large |= term.factor >> FACTOR_BITS || (!like && b->count == MAX_TERMS);
    if (term.factor && !b->is_too_large)
        b->terms[like ? (unsigned)(like - b->terms) : b->count++] = term;
}

static void begin(builder *b)
{
    b->count = 0;
    b->is_too_large = false;
}

static const magnitude *finish(arena *memory, const builder *b)
{
    if (b->is_too_large)
        return NULL;
    magnitude *m = arena_alloc(memory, sizeof *m + b->count * sizeof *b->terms);
    m->memory = memory;
    m->count = b->count;
    memcpy(m->terms, b->terms, b->count * sizeof *b->terms);
    return m;
}

static const magnitude *of_term(arena *memory, num factor, symbol_id symbol)
{
    builder b;
    begin(&b);
    b.is_too_large = num_bit_length(factor) > FACTOR_BITS - FRACTION_BITS;
    if (!b.is_too_large)
        add(&b, (magnitude_term){factor << FRACTION_BITS, {symbol}}, false);
    return finish(memory, &b);
}

const magnitude *magnitude_number(arena *memory, num value)
{
    return of_term(memory, value, 0);
}

const magnitude *magnitude_symbol(arena *memory, symbol_id symbol)
{
    return of_term(memory, 1, symbol);
}

static const magnitude *merged(const magnitude *x, const magnitude *y, bool keeps_larger)
{
    if (!x || !y)
        return NULL;
    builder b;
    begin(&b);
    for (unsigned i = 0; i < x->count + y->count; i++)
        add(&b, i < x->count ? x->terms[i] : y->terms[i - x->count], keeps_larger);
    return finish(x->memory, &b);
}

const magnitude *magnitude_sum(const magnitude *a, const magnitude *b)
{
    return merged(a, b, false);
}

const magnitude *magnitude_larger(const magnitude *a, const magnitude *b)
{
    return merged(a, b, true);
}

static num shifted_up(num factor, unsigned count)
{
    return count < FACTOR_BITS ? (factor + ((num)1 << count) - 1) >> count : 1;
}

static void add_product(builder *b, const magnitude_term *x, const magnitude_term *y)
{
    magnitude_term product = {0};
    unsigned i = 0, k = 0;
    for (unsigned place = 0; place < MAX_POWER; place++)
        product.symbols[place] = x->symbols[i] > y->symbols[k] ? x->symbols[i++] : y->symbols[k++];
    b->is_too_large |=
        (i < MAX_POWER && x->symbols[i]) || (k < MAX_POWER && y->symbols[k]) ||
        num_bit_length(x->factor) + num_bit_length(y->factor) > FACTOR_BITS + FRACTION_BITS + 1;
    if (b->is_too_large)
        return;
    product.factor = shifted_up(x->factor * y->factor, FRACTION_BITS);
    add(b, product, false);
}

const magnitude *magnitude_product(const magnitude *x, const magnitude *y)
{
    if (!x || !y)
        return NULL;
    builder b;
    begin(&b);
    for (unsigned i = 0; i < x->count && !b.is_too_large; i++)
        for (unsigned k = 0; k < y->count; k++)
            add_product(&b, &x->terms[i], &y->terms[k]);
    return finish(x->memory, &b);
}

const magnitude *magnitude_shifted(const magnitude *m, unsigned count)
{
    if (!m)
        return NULL;
    builder b;
    begin(&b);
    for (unsigned i = 0; i < m->count; i++) {
        magnitude_term term = m->terms[i];
        term.factor = shifted_up(term.factor, count);
        add(&b, term, false);
    }
    return finish(m->memory, &b);
}

const magnitude *magnitude_split(const magnitude *m, symbol_id symbol, const magnitude **rest)
{
    *rest = NULL;
    if (!m)
        return NULL;
    builder with, without;
    begin(&with);
    begin(&without);
    for (unsigned i = 0; i < m->count; i++) {
        magnitude_term term = m->terms[i];
        symbol_id *found = memchr(term.symbols, symbol, MAX_POWER);
        if (found) {
            memmove(found, found + 1, (size_t)(term.symbols + MAX_POWER - 1 - found));
            term.symbols[MAX_POWER - 1] = 0;
        }
        add(found ? &with : &without, term, false);
    }
    *rest = finish(m->memory, &without);
    return finish(m->memory, &with);
}

const magnitude *magnitude_substitute(const magnitude *m, symbol_id symbol, const magnitude *value)
{
    if (!m || !magnitude_uses(m, symbol))
        return m;
    const magnitude *rest, *factor = magnitude_split(m, symbol, &rest);
    return magnitude_sum(rest,
                         magnitude_product(magnitude_substitute(factor, symbol, value), value));
}

unsigned magnitude_uses(const magnitude *m, symbol_id symbol)
{
    unsigned count = 0;
    for (unsigned i = 0; i < m->count; i++)
        count += memchr(m->terms[i].symbols, symbol, MAX_POWER) != NULL;
    return count;
}

bool magnitude_covers(const magnitude *a, const magnitude *b)
{
    for (unsigned i = 0; i < b->count; i++) {
        const magnitude_term *like = find(a->terms, a->count, &b->terms[i]);
        if (!like || like->factor < b->terms[i].factor)
            return false;
    }
    return true;
}

double magnitude_value(const magnitude *m, const double *values)
{
    double sum = 0;
    for (const magnitude_term *term = m->terms; term < m->terms + m->count; term++) {
        double product = (double)term->factor;
        for (unsigned i = 0; i < MAX_POWER && term->symbols[i]; i++)
            product *= values[term->symbols[i]];
        sum += product;
    }
    return sum / (1 << FRACTION_BITS);
}
