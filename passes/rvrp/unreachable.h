/* Tests that only state an assumption, as in `if (n > 100) __builtin_unreachable()`.

   Such a test costs nothing in the end, but while it stands it is a branch in the way of the loop
   optimisers.  It goes as soon as global ranges say all that it does, and at last in any case. */
#ifndef RANGER_UNREACHABLE_H
#define RANGER_UNREACHABLE_H

#include "cache/ranger.h"
#include "passes/plan.h"

/* True if BRANCH, which is undecided, is such a test and is to go. */
bool unreachable_visit(edit_plan *plan, ranger *engine, ir_node *branch);

#endif
