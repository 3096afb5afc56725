/* Which global ranges GCC can be trusted with. */
#ifndef RANGER_PUBLISH_H
#define RANGER_PUBLISH_H

#include "passes/pass.h"

/* Whether GCC would separate NAME's global range from its definition.  It moves a load out from
   under its guard with the range still on it, and gives a copy's range to what was copied. */
bool withheld_range(const ir_node *name);

/* If PHI is loop-carried but not an induction variable, flags it and the names that compute its
   next value as IR_REDUCTION.  Their ranges are withheld until the loop optimisers have run:
   - Given a narrow range for a partial sum, the vectorizer narrows it and then gives up.
   - Loop interchange adds a sum's terms in another order, and keeps the ranges of the old one.
   - Given the range of a running minimum, DOM threads jumps that slow the loop down. */
void mark_reduction(ir_node *phi);

#endif
