/* Facts that are true but are not passed on to GCC, which would make worse or wrong code of
   them. */
#ifndef RANGER_WITHHELD_H
#define RANGER_WITHHELD_H

#include "cache/ranger.h"
#include "passes/pass.h"

/* Whether NAME is the increment of an induction variable.  GCC can compute the trip count only
   while it sees that statement, even if it runs once and so has a constant result. */
bool withheld_step(pass_stage stage, const ir_node *name);
/* By SSA version: whether the name's range may depend on a check that traps.  With such a range GCC
   might find the result constant, and drop the check.  FUNCTION has been ordered. */
const bool *withheld_by_checks(ir_function *function, ranger *engine);

#endif
