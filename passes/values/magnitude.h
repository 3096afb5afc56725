/* Upper bounds on the magnitude of a value: polynomials with positive factors, over symbols that
   stand for numbers which are not negative.  So each grows with each of its symbols.

   They are immutable and live in an arena.  One that outgrows the limits is null, and every
   operation on a null one gives null.  Every operation rounds up. */
#ifndef RANGER_PASSES_VALUES_MAGNITUDE_H
#define RANGER_PASSES_VALUES_MAGNITUDE_H

#include "range-ops/num.h"

/* Factors are in units of 2^-FRACTION_BITS, as a shift to the right divides them. */
enum { FRACTION_BITS = 16, MAX_SYMBOLS = 127, MAX_POWER = 4 };

/* Symbols are numbered from 1 to MAX_SYMBOLS. */
typedef uint8_t symbol_id;

typedef struct magnitude_term {
    num factor;
    /* Descending, and filled up with zeros. */
    symbol_id symbols[MAX_POWER];
} magnitude_term;

typedef struct magnitude {
    arena *memory;
    unsigned count;
    magnitude_term terms[];
} magnitude;

/* VALUE is not negative. */
const magnitude *magnitude_number(arena *memory, num value);
const magnitude *magnitude_symbol(arena *memory, symbol_id symbol);
const magnitude *magnitude_sum(const magnitude *a, const magnitude *b);
/* At least each of A and B. */
const magnitude *magnitude_larger(const magnitude *a, const magnitude *b);
const magnitude *magnitude_product(const magnitude *a, const magnitude *b);
/* M divided by 2^COUNT. */
const magnitude *magnitude_shifted(const magnitude *m, unsigned count);
/* Returns K and sets *REST, which is free of SYMBOL, so that M is *REST + K * SYMBOL. */
const magnitude *magnitude_split(const magnitude *m, symbol_id symbol, const magnitude **rest);
const magnitude *magnitude_substitute(const magnitude *m, symbol_id symbol, const magnitude *value);

/* The arguments of these are not null. */

/* How many terms have SYMBOL. */
unsigned magnitude_uses(const magnitude *m, symbol_id symbol);
/* Whether each factor of A is at least that of B, so that A is at least B. */
bool magnitude_covers(const magnitude *a, const magnitude *b);
/* An approximation, for VALUES that are indexed by symbol. */
double magnitude_value(const magnitude *m, const double *values);

/* Runs the statement that follows with SYMBOL set to each one of M, once for each occurrence. */
#define FOR_EACH_SYMBOL(symbol, m)                                                                 \
    for (unsigned place_ = 0; place_ < (m)->count * MAX_POWER; place_++)                           \
        if (((symbol) = (m)->terms[place_ / MAX_POWER].symbols[place_ % MAX_POWER]))

#endif
