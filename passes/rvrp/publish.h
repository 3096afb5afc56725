/* Which global ranges GCC can be trusted with. */
#ifndef RANGER_PUBLISH_H
#define RANGER_PUBLISH_H

#include "passes/pass.h"

/* Whether GCC would part NAME's global range from its definition.  It moves a load out from under
   its guard with the load's range still on it, and gives a copy's range to what was copied.  It
   keeps the range of a sum's first parts when it adds the terms in another order. */
bool withheld_range(const ir_node *name);

#endif
