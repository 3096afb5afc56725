/* The ranger: what values an SSA name can have, and whether a comparison holds, at any point.

   Queries may come in any order.  Making a ranger costs nothing, and a query costs what its answer
   needs, so one may be made, asked once and dropped.  An empty range means that the point is
   unreachable.  Past a budget the answer is "unknown".  A view has at most one ranger, which is
   freed with it. */
#ifndef RANGER_RANGER_H
#define RANGER_RANGER_H

#include "ir/ir.h"

typedef struct ranger ranger;
struct implication_list;
struct linear;
struct unit_facts;

typedef enum {
    /* The host's global range of each name, narrowed by the conditions after its definition. */
    EFFORT_LOCAL,
    /* Ranges, loops, and the relations that dominating tests give within a few steps. */
    EFFORT_QUICK,
    /* Also long chains of relations, induction, case analysis and memory. */
    EFFORT_FULL,
} ranger_effort;

typedef VECTOR(ir_node *) node_list;

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } truth;

ranger *ranger_new(ir_function *function, ranger_effort effort);
/* Replaces the default budgets: the initial steps, the steps that each query adds to them, and how
   deep evaluation may recurse before it continues from a work stack. */
void ranger_set_budget(ranger *self, long steps, unsigned steps_per_query, unsigned depth);
/* For a client whose questions mostly have no proof: once long searches have wasted STEPS, there
   are only short ones. */
void ranger_limit_waste(ranger *self, unsigned steps);
/* Lets the ranger use what is known of other functions (cache/calls/unit.h). */
void ranger_use_unit(ranger *self, struct unit_facts *unit);
/* Allows long searches for proofs again, however many have failed so far. */
void ranger_forgive_waste(ranger *self);
/* Whether some query has run out of steps. */
bool ranger_ran_out(const ranger *self);

/* The range of a value wherever it is defined.  For an IR_BRANCH, that of its condition. */
range ranger_of(ranger *self, ir_node *value);
/* The range at POINT, which may lie on an edge, of a value whose definition dominates it. */
range ranger_at(ranger *self, ir_node *value, ir_point point);
/* The same, with its bounds moved in as far as proofs allow.  Costs many queries. */
range ranger_tightest(ranger *self, ir_node *value, ir_point point);
/* Sets the summary of CALL, which need have no result, if anything is known of its callee. */
void ranger_look_into(ranger *self, ir_node *call);
/* Whether A and B, of one type, stand in one of the orders ASKED at POINT. */
truth ranger_holds(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point);
/* All the orders in which A and B may stand at POINT. */
relation ranger_order(ranger *self, ir_node *a, ir_node *b, ir_point point);
/* Whether FORM is proved not to be negative at POINT. */
bool ranger_shows(ranger *self, const struct linear *form, ir_point point);
/* Looks through the whole function for wrapping arithmetic that never wraps, which strengthens
   later proofs.  False if it finds none. */
bool ranger_settle_wraps(ranger *self);
/* Looks for the loads that USER is computed from and that repeat an earlier access, however their
   addresses are spelled.  Later answers profit.  Returns all that have been found so far, each with
   its SAME_AS set to a name or a number. */
const node_list *ranger_find_repeats(ranger *self, const ir_node *user);
/* Sets OPENED to FORM with its names expanded at POINT; see gori/relations/expand.h. */
void ranger_open(ranger *self, const struct linear *form, ir_point point, struct linear *opened);
/* Lists the bounds that NAME's operator implies at POINT; see gori/relations/implied.h. */
void ranger_implied(ranger *self, ir_node *name, int side, ir_point point,
                    struct implication_list *list);
/* The most times that the loop at HEADER takes a back edge for each entry, or -1 if unknown. */
num ranger_trips(ranger *self, ir_block *header);

/* For a pass that asks about the whole function: orders its blocks (ir/order.h) and indexes its
   tests.  A ranger that is asked much does this by itself. */
void ranger_prepare(ranger *self);
/* After ranger_prepare: false if VALUE has the range of its definition everywhere. */
bool ranger_may_refine(const ir_node *value);
/* After ranger_prepare, a pass that goes through the blocks in order calls these before and after
   it asks about a block's statements.  They set the DEAD marks of the block and of its outgoing
   edges, which later answers profit from.  The first returns whether the block can be reached. */
bool ranger_enter(ranger *self, ir_block *block);
void ranger_leave(ranger *self, ir_block *block);
/* That walk, over the first COUNT blocks, for a caller that asks nothing on the way. */
void ranger_walk(ranger *self, unsigned count);
/* After that walk: records what the function returns and stores, for the rangers of its callers. */
void ranger_summarize(ranger *self);
/* After that walk: the values that the function returns, or null if they are not tracked. */
range ranger_result(ranger *self);

#endif
