/* Random functions in SSA form, made to tempt the engine into unsound reasoning.

   They work on a few variables of a few types, mostly narrow ones, and test the same values again
   and again, so that there is much to prove and boundaries are met often. */
#ifndef RANGER_GENERATE_H
#define RANGER_GENERATE_H

#include "testsuite/unit/check.h"
#include "testsuite/unit/flow.h"

/* Begins and finishes FUNCTION.  SIZE is about the number of statements in the source. */
void generate(host_function *function, uint64_t seed, unsigned size);

/* The rest is shared by generate.c, which makes the control flow, and generate-values.c. */

/* The first variables have the main type.  The extra ones are pointers or floating, if set. */
enum { MAIN_VARIABLES = 4, OTHER_VARIABLE = 4, FLAG_VARIABLE, EXTRA_VARIABLE, VARIABLES = 8 };

typedef struct generator {
    host_function *function;
    uint64_t seed;
    flow at;
    const range_type *main, *other, *flag, *extra;
    /* The usual rule for signed and for pointer arithmetic. */
    overflow_rule rule;
    /* Whether it keeps to the operators and tests that linear reasoning can follow. */
    bool is_linear;
    VECTOR(comparison) tests;
    unsigned statements_left;
} generator;

static inline unsigned below(generator *g, unsigned limit)
{
    return random_below(&g->seed, limit);
}

static inline bool chance(generator *g, unsigned percent)
{
    return below(g, 100) < percent;
}

/* One of the arguments after TYPE. */
#define ONE_OF(g, type, ...)                                                                       \
    ((type[]){__VA_ARGS__}[below(g, sizeof((type[]){__VA_ARGS__}) / sizeof(type))])

/* These append what they need to G's flow, which is live. */
host_value *generate_constant(generator *g, const range_type *type);
/* A constant from 1 to LIMIT, as far as TYPE has them. */
host_value *generate_step(generator *g, const range_type *type, unsigned limit);
/* A parameter, or a value that differs at each execution. */
host_value *generate_unknown(generator *g, ir_kind kind, const range_type *type);
/* A name that is available, if there is one of TYPE. */
host_value *generate_name(generator *g, const range_type *type);
host_value *generate_operand(generator *g, const range_type *type);
host_value *generate_convert(generator *g, host_value *value, const range_type *type);
/* A CODE B, of A's type, in one of the ways that compilers write it. */
host_value *generate_binary(generator *g, host_value *a, opcode code, host_value *b);
host_value *generate_expression(generator *g, const range_type *type, unsigned depth);
opcode generate_order(generator *g, const range_type *type);
comparison generate_condition(generator *g);

#endif
