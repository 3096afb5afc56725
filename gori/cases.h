/* Case analysis: going back over a join one edge at a time, with what is known further down.

   A join's union forgets which values arrive together.  Carrying the later facts back to each edge
   recovers that: a flag that is set on one arm only, or a test that is repeated. */
#ifndef RANGER_CASES_H
#define RANGER_CASES_H

#include "gori/query.h"

typedef struct constraint {
    ir_node *name;
    range values;
} constraint;

enum { MAX_CONSTRAINTS = 12 };

/* Execution is at POINT, on its way to a place where the constraints will be found to hold. */
typedef struct situation {
    /* Answers as BASE does, cut by the constraints. */
    range_query query;
    range_query *base;
    ir_point point;
    unsigned count;
    constraint constraints[MAX_CONSTRAINTS];
} situation;

void situation_begin(situation *self, range_query *base, ir_point point);
/* Notes that VALUE is among VALUES.  False if it cannot be. */
bool situation_constrain(situation *self, ir_node *value, range values);
/* Sets BEFORE to what SELF means if EDGE was the last way into its target, which dominates SELF's
   point.  False if it cannot have been. */
bool situation_cross(situation *self, ir_edge *edge, situation *before);

/* Whether EDGE, out of a branch, cannot be taken whichever way the joins above it were entered.
   Takes one of *STEPS for each name that it follows and each edge that it crosses. */
bool cases_refute(range_query *query, ir_edge *edge, unsigned *steps);
/* Whether the tests on the way to POINT keep VALUE out of VALUES.  Crosses at most STEPS edges. */
bool cases_exclude(range_query *query, ir_node *value, range values, ir_point point,
                   unsigned steps);
/* False if those tests show that EDGE was not the last way into its target, above POINT. */
bool cases_allow_edge(range_query *query, ir_edge *edge, ir_point point);

#endif
