/* The `verify` argument: turns what the ranger knows into run-time assertions. */
#ifndef RANGER_CLAIMS_H
#define RANGER_CLAIMS_H

#include "cache/ranger.h"
#include "passes/pass.h"

/* The order at POINT of NODE's two operands, if they are integer or pointer names of one type.
   REL_ORDERED if they are not, or if nothing is known. */
relation claimed_order(ranger *engine, const ir_node *node, ir_point point);
/* The claim that the branch or switch at EDGE's source is about to choose EDGE. */
const ir_expr *claim_of_exit(ir_edge *edge);
/* Asserts the range of each definition and each use, the order of each operation's operands, and
   that no dead edge is taken.  The pass has been through every block. */
void claims_assert(const pass_context *pass, ranger *engine);

#endif
