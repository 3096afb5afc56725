/* What the outcome of a test means, as simple tests and as inequalities.  The prover takes these as
   facts, and the checks and the loop pass as goals. */
#ifndef RANGER_OUTCOME_H
#define RANGER_OUTCOME_H

#include "gori/query.h"

/* TEST is a branch, or an operation that gives a truth value. */
typedef struct outcome_part {
    ir_node *test;
    bool outcome;
} outcome_part;

enum { MAX_OUTCOME_PARTS = 8 };

typedef struct outcome_parts {
    unsigned count;
    outcome_part items[MAX_OUTCOME_PARTS];
} outcome_parts;

/* Takes TEST apart at negations, conversions and conjunctions.  It has OUTCOME if and only if all
   the parts have theirs.  With a QUERY, integers whose range is 0 or 1 count as truth values. */
void outcome_split(range_query *query, ir_node *test, bool outcome, outcome_parts *parts);

/* SIGN times a difference is at least LEAST, or if IS_NONZERO is not zero. */
typedef struct difference_bound {
    int sign, least;
    bool is_nonzero;
} difference_bound;

/* States a comparison as bounds on its first operand minus its second.  Returns their number, which
   is 0 if PART is no comparison that linear forms can express. */
unsigned outcome_bounds(outcome_part part, difference_bound bounds[2]);

#endif
