/* The comparisons that the source's own conditions establish. */
#ifndef RANGER_BOUNDS_TESTS_H
#define RANGER_BOUNDS_TESTS_H

#include "passes/warnings/bounds/values.h"

/* LEFT stands in ORDER to RIGHT plus CONSTANT.  RIGHT may be null. */
typedef struct comparison_fact {
    ir_node *left, *right;
    num constant;
    relation order;
    /* The edge that establishes it. */
    const ir_edge *edge;
    const struct comparison_fact *next;
} comparison_fact;

/* A list of what holds along EDGE, because of its own branch. */
const comparison_fact *facts_on_edge(analysis *a, const ir_edge *edge);
/* The same for all the edges that lead to BLOCK on every path, nearest first. */
const comparison_fact *facts_in_block(analysis *a, ir_block *block);
/* A form that FACT says is not negative; or for REL_EQ and REL_NE, that it compares with 0. */
linear slack_of(analysis *a, const witness *w, const comparison_fact *fact);
truth slack_holds(const linear *slack, relation order);

/* The edge by which BLOCK leaves the loop at HEADER if that is one of two; otherwise null. */
ir_edge *exit_from_loop(const analysis *a, ir_block *block, const ir_block *header);
/* The edge that BLOCK's branch takes under W, or null. */
ir_edge *edge_taken(analysis *a, const witness *w, ir_block *block);

/* The iteration of the loop at HEADER in which FACT holds for the last time, or if it fails at
   first, for the first time.  Invalid unless its counters decide that.  W has room for a choice. */
linear turning_iteration(analysis *a, const witness *w, ir_block *header,
                         const comparison_fact *fact, bool *is_last);

#endif
