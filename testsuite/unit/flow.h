/* Builds SSA form from variables, jumps and labels, placing the PHIs. */
#ifndef RANGER_FLOW_H
#define RANGER_FLOW_H

#include "testsuite/unit/host.h"

enum { MAX_VARIABLES = 16 };

/* Where code goes next, in an open BLOCK or after an EDGE, and what the variables hold there.  A
   flow with neither is never reached. */
typedef struct flow {
    host_block *block;
    host_edge *edge;
    host_value *variables[MAX_VARIABLES];
} flow;

/* A zeroed label is ready for jumps. */
typedef struct label {
    VECTOR(flow) arrivals;
    host_block *block;
    host_value *phis[MAX_VARIABLES];
} label;

typedef struct comparison {
    host_value *a;
    opcode code;
    host_value *b;
} comparison;

static inline bool flow_is_live(const flow *at)
{
    return at->block || at->edge;
}

/* Begins FUNCTION. */
flow flow_begin(host_function *function);
/* The block that takes the next statement.  AT is live. */
host_block *flow_block(flow *at);
/* A flow along a new edge out of AT's block. */
flow flow_fork(flow *at, ir_edge_kind kind);
/* Goes on where the comparison is true, and returns the flow where it is false. */
flow flow_branch(flow *at, comparison test);
void flow_assume(flow *at, comparison test);
/* Ends AT's block with a switch, whose cases are forks of AT.  Returns the flow of the default. */
flow flow_switch(flow *at, host_value *index);
/* Sends values that no case has yet along the edge of ARM. */
void flow_add_case(const flow *arm, num low, num high);

/* These two end AT, which need not be live. */
void flow_return(flow *at);
void flow_jump(flow *at, label *target);
/* The flow after TARGET.  Later jumps may come from blocks that it dominates, and bring new values
   for the variables in the bit set CHANGING. */
flow flow_place(label *target, unsigned changing);
/* As flow_place, but later jumps may come from any block that OUTER's block dominates. */
flow flow_place_within(label *target, unsigned changing, const flow *outer);
/* Goes on where AT and OTHER meet. */
void flow_merge(flow *at, flow *other);

#endif
