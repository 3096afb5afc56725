/* Loads that cannot fault, although GCC thinks that they may. */
#ifndef RANGER_READABLE_H
#define RANGER_READABLE_H

#include "plugin/read/view.h"

/* Whether LOAD, from uninitialised memory, may read bits that are no value of its type, as with a
   bool.  From a hoisted test of it GCC would draw false conclusions about the other operand. */
bool may_be_invalid(const ir_node *load);
/* The reference or `this` within whose object LOAD reads, or null.  While any part of that object
   can be read, LOAD may be repeated. */
tree enclosing_referent(const ir_node *load);
/* As in ir_check_reader. */
bool can_load_early(const ir_node *load);
/* Whether a load of the same location or referent dominates HEADER, and the memory cannot have been
   freed since. */
bool was_loaded_before(const ir_node *load, basic_block header);
/* Tells GCC that LOAD cannot fault, unless GCC could then introduce a store there. */
void mark_as_readable(gimple *load);

#endif
