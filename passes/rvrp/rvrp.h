/* RVRP: folds branches, switches and statements by their ranges, and publishes the ranges. */
#ifndef RANGER_RVRP_H
#define RANGER_RVRP_H

#include "cache/ranger.h"
#include "passes/plan.h"

void rvrp_run(const pass_context *pass);
/* Whether BRANCH always goes one way.  If so, plans to fold it. */
bool rvrp_fold_branch(edit_plan *plan, ranger *engine, ir_node *branch);

#endif
