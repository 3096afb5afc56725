/* Places in the source, and the calls that a statement was inlined through. */
#ifndef RANGER_PLUGIN_READ_CHAINS_H
#define RANGER_PLUGIN_READ_CHAINS_H

#include "plugin/read/view.h"

/* See source_function. */
inline unsigned function_id(tree function)
{
    return DECL_UID(function) + 1;
}

source_place place_at(location_t location);
/* For a statement in a library's inline function, the line that called it. */
location_t location_as_written(const gimple *statement);

/* For ir_source_reader. */
source_chain chain_of(const ir_node *statement);
void add_callers(ir_function *function, source_chain *chain);

#endif
