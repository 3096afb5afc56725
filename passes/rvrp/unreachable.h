/* Conditions that only state an assumption, as in `if (n > 100) __builtin_unreachable()`.

   One costs nothing in the end, but until it is removed it is a branch that hinders the loop
   optimisers.  It is removed as soon as global ranges say all that it does, and by the last
   instance in any case. */
#ifndef RANGER_UNREACHABLE_H
#define RANGER_UNREACHABLE_H

#include "cache/ranger.h"
#include "passes/plan.h"

/* True if BRANCH, which is undecided, is such a condition and its removal has been planned. */
bool unreachable_visit(edit_plan *plan, ranger *engine, ir_node *branch);

#endif
