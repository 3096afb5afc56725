/* Case analysis: going back over a join one incoming edge at a time, with what is known below it.

   The union at a join forgets which values arrive together.  Carrying later facts back to each edge
   recovers that, as for a flag that is set on one arm only, or a condition that is repeated. */
#ifndef RANGER_CASES_H
#define RANGER_CASES_H

#include "gori/query.h"

typedef struct constraint {
    ir_node *name;
    range values;
} constraint;

enum { MAX_CONSTRAINTS = 12 };

/* A hypothetical case: execution is at POINT, and will go on to satisfy the constraints. */
typedef struct situation {
    /* Gives BASE's ranges, intersected with the constraints. */
    range_query query;
    range_query *base;
    ir_point point;
    unsigned count;
    constraint constraints[MAX_CONSTRAINTS];
} situation;

void situation_begin(situation *self, range_query *base, ir_point point);
/* Begins with the ranges that the nearest conditions above POINT have narrowed.  False if POINT
   cannot be reached. */
bool situation_after_tests(situation *self, range_query *query, ir_point point);
/* Notes that VALUE is among VALUES.  False if it cannot be. */
bool situation_constrain(situation *self, ir_node *value, range values);
/* Sets BEFORE to SELF as seen on EDGE, supposing that EDGE's target was last entered by it.  That
   target dominates SELF's point.  False if the supposition is impossible. */
bool situation_cross(situation *self, ir_edge *edge, situation *before);
/* Sets AT_START to what SELF says of the values at HEADER's start, with nothing left implicit in
   SELF's point, so that it can serve as an induction hypothesis. */
void situation_rewind(situation *self, ir_block *header, situation *at_start);
/* Whether SELF is a special case of OTHER. */
bool situation_is_within(situation *self, const situation *other);

/* Whether EDGE, out of a branch, is impossible for every way of entering the joins above it.  Uses
   one of *STEPS for each name that it follows and each edge that it crosses. */
bool cases_refute(range_query *query, ir_edge *edge, unsigned *steps);
/* Whether the conditions on the paths to POINT keep VALUE out of VALUES.  Crosses at most STEPS
   edges. */
bool cases_exclude(range_query *query, ir_node *value, range values, ir_point point,
                   unsigned steps);
/* False if those conditions show that EDGE's target, which dominates POINT, was not last entered by
   EDGE. */
bool cases_allow_edge(range_query *query, ir_edge *edge, ir_point point);

#endif
