/* Which global ranges GCC can be trusted with. */
#ifndef RANGER_PUBLISH_H
#define RANGER_PUBLISH_H

#include "passes/pass.h"

/* Whether NAME's global range is kept from GCC, which would misuse it:
   - It moves a load out from under its guard with the load's range still on it.
   - It gives a copy's range to what was copied.
   - When it interchanges loops, a sum keeps the range that its first terms had in the old order.
   - Given the range of a running minimum or the like, it threads jumps that slow the loop down. */
bool withheld_range(const ir_node *name);

#endif
