/* The value of a name as a linear form, in general or in the one execution that a witness picks.

   Constants are folded exactly.  Other arithmetic of 32 bits or more is taken not to wrap, as the
   programmer does.  A pointer is a base plus an offset, and each variable, member array and
   container has a name of its own to serve as a base. */
#ifndef RANGER_BOUNDS_VALUES_H
#define RANGER_BOUNDS_VALUES_H

#include "cache/ranger.h"
#include "passes/warnings/bounds/bounds.h"
#include "passes/warnings/guesses/address.h"

/* What is kept for one view. */
typedef struct analysis {
    /* Answers from the host's global ranges alone. */
    range_query plain_query;
    const bounds_job *job;
    ir_function *function;
    const bounds_host *host;
    ranger *engine;
    unsigned visits_left;
    map forms, origins, stored_constants, counters, comparisons;
    VECTOR(struct region *) regions;
    unsigned depth, steps_left;
} analysis;

typedef enum {
    /* VALUE counts the iterations of the loop at BLOCK from 0. */
    CHOICE_FIRST_ITERATION,
    CHOICE_LAST_ITERATION,
    CHOICE_SOME_ITERATION,
    CHOICE_AFTER_LOOP,
    /* The join BLOCK is entered by EDGE. */
    CHOICE_EDGE,
    /* In the rest, NAME has VALUE.  It is the last that a test lets through; */
    CHOICE_GUARD,
    /* the same, for a test inside the function whose result SOURCE tests; */
    CHOICE_PREDICATE,
    /* the count that a library function returns when it has filled its buffer; */
    CHOICE_FULL_RESULT,
    /* a constant that the callee returns; */
    CHOICE_RETURNED,
    /* an input that is tested on its other side only; */
    CHOICE_UNTESTED,
    /* the first value that is too large, where a test for that only follows the statement; */
    CHOICE_TESTED_LATE,
    /* or a constant that some path stores where NAME loads, which is never more than suspect. */
    CHOICE_STORED,
} choice_kind;

typedef struct choice {
    choice_kind kind;
    ir_node *name;
    linear value;
    /* Where the choice is made.  The conditions from there on may depend on it. */
    ir_block *block;
    const ir_edge *edge;
    /* The test or the call that it comes from; may be null. */
    const ir_node *source;
    /* For a callee of this compilation, the line that returns VALUE; otherwise 0. */
    unsigned line;
} choice;

enum { MAX_CHOICES = 4 };

typedef struct witness {
    unsigned count;
    choice choices[MAX_CHOICES];
    /* May be null.  By block id: the one edge by which the choices let a join be entered. */
    const ir_edge **only_ways;
} witness;

static inline bool is_iteration(const choice *made)
{
    return made->kind <= CHOICE_AFTER_LOOP;
}

static inline bool is_number(const linear *form)
{
    return !form->invalid && !form->count;
}

/* The iteration or the edge that W has chosen at BLOCK, or null. */
const choice *choice_at(const witness *w, const ir_block *block);

/* W may be null, here and below. */
linear value_of(analysis *a, const witness *w, ir_node *value);
/* An addend that is an unsigned constant with its top bit set counts as negative. */
linear value_of_sum(analysis *a, const witness *w, const ir_sum *sum);
linear value_of_form(analysis *a, const witness *w, const linear *form);
/* Invalid unless one of the two is a number. */
linear form_product(const linear *a, const linear *b);
/* False unless DIVISOR, which is positive, divides every factor.  Rounds the constant down. */
bool form_divide(linear *form, num divisor);
/* The bounds that follow from types and operators alone. */
interval form_hull(const linear *form);
/* Whether VALUE is computed from something that W has chosen. */
bool depends_on_witness(analysis *a, const witness *w, ir_node *value);
/* Whether A and B stand in one of the orders ASKED. */
truth compare_values(analysis *a, const witness *w, ir_node *left, relation asked, ir_node *right);

/* A PHI that starts at FIRST, and to which every iteration adds STEP. */
typedef struct counter {
    ir_node *first;
    num step;
} counter;

/* PHI is in a loop's header.  FIRST is null if there are several entries, and STEP is 0 unless the
   PHI is a counter. */
const counter *counter_of(analysis *a, ir_node *phi);

typedef enum { EXTENT_OBJECT, EXTENT_MEMBER, EXTENT_BLOCK, EXTENT_CONTAINER } extent_kind;

/* The memory that a base stands for. */
typedef struct extent {
    extent_kind kind;
    /* Its SIZE is not used. */
    ir_array array;
    linear size;
    /* The call that allocates a block. */
    const ir_node *maker;
} extent;

/* The one pointer in FORM, or null. */
ir_node *base_of(const linear *form);
/* False if the size is unknown. */
bool extent_of(analysis *a, const witness *w, ir_node *base, extent *found);
/* Whether NAME is one of the bases that are not names of the function. */
bool is_region(const analysis *a, const ir_node *name);

#endif
