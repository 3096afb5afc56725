/* Holds overflow checks in place.

   To GCC such a check is pure arithmetic: it is deleted if its value is unused, and sinks towards
   the remaining uses.  Any edit of ours may cause that in a later pass.  So before the first edit,
   each check whose value is live gets a use that GCC cannot remove. */
#ifndef RANGER_HOLD_H
#define RANGER_HOLD_H

#include "passes/pass.h"

/* Flags what is to be held as IR_HELD.  A pass clears the flag of a check that it removes. */
void hold_choose(const pass_context *pass);
/* Adds those uses.  Call it before the pass's own edits. */
void hold_apply(const pass_context *pass);

#endif
