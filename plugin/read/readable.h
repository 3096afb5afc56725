/* Loads that cannot fault, although GCC thinks that they may. */
#ifndef RANGER_READABLE_H
#define RANGER_READABLE_H

#include "plugin/read/view.h"

/* Whether LOAD's place, if it was never set, may hold bits that are no value of its type, as a bool
   may.  An early test of it would give false facts about what it is compared with. */
bool may_be_invalid(const ir_node *load);
/* As in ir_check_reader. */
bool can_load_early(const ir_node *load);
/* Whether the same place is loaded on every way to HEADER, and cannot have been freed since. */
bool was_loaded_before(const ir_node *load, basic_block header);
/* Tells GCC that LOAD cannot fault, unless GCC would conclude more from that. */
void mark_as_readable(gimple *load);

#endif
