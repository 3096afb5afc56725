/* A bound that shrinks by what snprintf returns: `used += snprintf(s + used, size - used, ...)`.

   The result counts the bytes that were cut off too.  So unless the program tests it, the position
   passes the end, and the next bound wraps around to a huge size. */
#ifndef RANGER_POSITIONS_H
#define RANGER_POSITIONS_H

#include "passes/warnings/guesses/address.h"

/* A call whose result is expected to take BOUND below zero; or null.  If IS_MADE_TO_MEASURE, a size
   that is not known is taken to suffice. */
const ir_node *position_passes_end(viewpoint at, ir_node *bound, bool is_made_to_measure);

#endif
