/* Cheaper ways to compute an operation, given the ranges of its operands. */
#ifndef RANGER_SIMPLIFY_H
#define RANGER_SIMPLIFY_H

#include "cache/ranger.h"
#include "passes/pass.h"

/* Null if there is none. */
const ir_expr *simplify_operation(const pass_context *pass, ranger *engine, ir_node *node);
/* Likewise, a comparison for BRANCH to test. */
const ir_expr *simplify_branch(const pass_context *pass, ranger *engine, ir_node *branch);

#endif
