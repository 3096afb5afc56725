/* The linear facts that an operator or a call implies about its result, such as `x % n < n`. */
#ifndef RANGER_IMPLIED_H
#define RANGER_IMPLIED_H

#include "gori/relations/linear.h"
#include "gori/relations/summary.h"

/* `FACT >= 0` holds wherever both `CONDITIONS[i] >= 0` do. */
typedef struct implication {
    linear fact, conditions[2];
} implication;

enum { MAX_IMPLICATIONS = 6 };

typedef struct implication_list {
    unsigned count;
    /* If set, only one of the facts need hold, and they have no conditions.  Otherwise all hold. */
    bool are_cases;
    implication items[MAX_IMPLICATIONS];
} implication_list;

/* Lists the facts at POINT that bound NAME: from below if SIDE is 1, and from above if it is -1.  A
   product is also compared with the other products in GOAL, which may be null. */
void implied_bounds(range_query *query, ir_node *name, int side, const linear *goal, ir_point point,
                    implication_list *list);

/* Whether those facts may depend on the goal. */
static inline bool implied_reads_goal(const ir_node *name)
{
    return name->kind == IR_OPERATION && (name->op.code == OP_MUL || name->op.code == OP_CONVERT);
}

/* Sets LIMIT to the sum of arguments that BOUND compares CALL's result with.  False if the call's
   arguments do not match BOUND. */
bool implied_result_limit(range_query *query, const ir_node *call, const result_bound *bound,
                          ir_point point, linear *limit);

#endif
