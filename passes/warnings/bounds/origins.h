/* Values that the function has had before: what a load reads again, the length of a string, and
   the size of a container.  The search goes back through memory, and past any branches and loops
   that leave the place alone. */
#ifndef RANGER_BOUNDS_ORIGINS_H
#define RANGER_BOUNDS_ORIGINS_H

#include "passes/warnings/bounds/values.h"

/* NAME in terms of an earlier value, or null.  The sums here have at most one addend. */
const ir_sum *origin_of(analysis *a, ir_node *name);
/* For a load without an origin: a constant that one of the paths to it stores there, or null. */
ir_node *constant_stored_for(const analysis *a, const ir_node *load);
/* The number of elements just before CALL, which works on a container; or null. */
const ir_sum *container_size_before(analysis *a, ir_node *call);
/* The length of the string that is CALL's ARGUMENT.  False if it is unknown. */
bool string_length_before(analysis *a, const ir_node *call, unsigned argument, ir_sum *length);

#endif
