/* Looking into other functions on demand: a callee under the ranges of one call's arguments, the
   callers of a local function, and the stores to a file-local variable. */
#ifndef RANGER_CONTEXT_H
#define RANGER_CONTEXT_H

#include "cache/engine.h"
#include "passes/warnings/guesses/records.h"

/* What the hooks keep for one ranger. */
typedef struct guess_context {
    /* See guesses_look_around. */
    unsigned reach, *visits_left;
    /* The parameters have the ranges of one call's arguments. */
    bool has_arguments;
    /* The variables whose stores are being visited, innermost first. */
    const struct variable_guess *variables;
} guess_context;

static inline guess_context *context_of(const ranger *self)
{
    return self->hook_state;
}

/* Asks a ranger from outside, when it is not evaluating anything. */
typedef struct plain_query {
    range_query query;
    ranger *engine;
} plain_query;

plain_query plain_query_of(ranger *engine);

/* What another function can be told of POINTER, which USER passes or returns. */
referent context_referent(range_query *query, const ir_node *user, ir_node *pointer);
/* What the callee does with this call's arguments, or null. */
const call_summary *context_summary(ranger *self, ir_node *call);
/* MEMBER of the structure that CALL returns.  QUERY asks SELF. */
range context_returned_member(ranger *self, range_query *query, const ir_node *call,
                              record_member member);
/* The values that the unit passes to a parameter, or stores where a load reads. */
range context_parameter(ranger *self, ir_node *parameter);
range context_variable(ranger *self, const ir_node *load, const ir_place *place);

#endif
