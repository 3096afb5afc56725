/* The linear facts that an operator or a call implies about its result, such as `x % n < n`. */
#ifndef RANGER_IMPLIED_H
#define RANGER_IMPLIED_H

#include "gori/relations/linear.h"
#include "gori/relations/summary.h"

/* FACT is not negative wherever both CONDITIONS are not. */
typedef struct implication {
    linear fact, conditions[2];
} implication;

enum { MAX_IMPLICATIONS = 4 };

typedef struct implication_list {
    unsigned count;
    /* At least one of the facts holds, where otherwise all do.  Such facts have no conditions. */
    bool are_cases;
    implication items[MAX_IMPLICATIONS];
} implication_list;

/* Lists the facts at POINT in which NAME's factor has the sign SIDE: so 1 asks for lower bounds and
   -1 for upper ones.  A product is compared with the other products in GOAL, which may be null. */
void implied_bounds(range_query *query, ir_node *name, int side, const linear *goal, ir_point point,
                    implication_list *list);

/* Whether those facts may depend on the goal. */
static inline bool implied_reads_goal(const ir_node *name)
{
    return name->kind == IR_OPERATION && (name->op.code == OP_MUL || name->op.code == OP_CONVERT);
}

/* Sets LIMIT to what BOUND compares CALL's result with.  False if the call does not fit it. */
bool implied_result_limit(range_query *query, const ir_node *call, const result_bound *bound,
                          ir_point point, linear *limit);

#endif
