/* Polynomials over exact integers: the language of loop bounds, where `y * w + x` is common.

   They are immutable and live in an arena.  One that outgrows the limits is null, and every
   operation on a null polynomial gives null. */
#ifndef RANGER_POLY_H
#define RANGER_POLY_H

#include "range-ops/range.h"

enum { MAX_DEGREE = 4, MAX_MONOMIALS = 12 };

/* Defined by the user of this module.  Its first member is a unique unsigned number. */
typedef struct variable variable;

typedef struct monomial {
    num factor;
    unsigned degree;
    variable *variables[MAX_DEGREE];
} monomial;

typedef struct poly {
    arena *memory;
    num constant;
    unsigned count;
    monomial terms[];
} poly;

/* Runs the statement that follows with V set to each variable of P, once for each occurrence. */
#define FOR_EACH_VARIABLE(v, p) for (unsigned place_ = 0; ((v) = poly_next_variable(p, &place_));)

variable *poly_next_variable(const poly *p, unsigned *place);

const poly *poly_number(arena *memory, num value);
const poly *poly_variable(arena *memory, variable *v);
const poly *poly_term(arena *memory, const monomial *term);
/* A plus FACTOR times B. */
const poly *poly_add(const poly *a, const poly *b, num factor);
const poly *poly_plus(const poly *p, num constant);
const poly *poly_times(const poly *p, num factor);
const poly *poly_product(const poly *a, const poly *b);
/* Null unless DIVISOR is a number or one monomial, and divides each term. */
const poly *poly_divide(const poly *p, const poly *divisor);
/* Returns K and sets *REST, which is free of V, so that P is *REST + K * V. */
const poly *poly_split(const poly *p, const variable *v, const poly **rest);
const poly *poly_substitute(const poly *p, const variable *v, const poly *value);
bool poly_has(const poly *p, const variable *v);
bool poly_equal(const poly *a, const poly *b);

static inline bool poly_is_number(const poly *p)
{
    return p && !p->count;
}

static inline bool poly_is(const poly *p, num value)
{
    return poly_is_number(p) && p->constant == value;
}

typedef interval variable_bounds(void *context, variable *v);

/* The bounds of the product of TERM's variables, without its factor.  They may be big nums. */
interval monomial_bounds(arena *memory, const monomial *term, variable_bounds *of, void *context);
/* P is not null. */
interval poly_bounds(const poly *p, variable_bounds *of, void *context);

#endif
