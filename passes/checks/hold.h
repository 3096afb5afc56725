/* Holds overflow checks in place.

   To GCC such a check is pure arithmetic: it goes when its value is unused, and sinks to the uses
   that are left.  Any edit may bring that about, passes later.  So before the first one, each check
   whose value matters is given a use that stays. */
#ifndef RANGER_HOLD_H
#define RANGER_HOLD_H

#include "passes/pass.h"

/* Flags what is to be held as IR_HELD.  A pass clears the flag of a check that it removes. */
void hold_choose(const pass_context *pass);
/* Comes before the pass's own edits. */
void hold_apply(const pass_context *pass);

#endif
