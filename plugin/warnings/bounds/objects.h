/* How an access that GCC warns about lies in its object. */
#ifndef RANGER_PLUGIN_BOUNDS_OBJECTS_H
#define RANGER_PLUGIN_BOUNDS_OBJECTS_H

#include "plugin/warnings/bounds/bridge.h"

/* Whether STATEMENT goes, by constants alone, past the end of a whole variable or block. */
bool overruns_object(const gimple *statement);

/* See the members of gcc_warning with the same names. */
bool fits_short_block(tree ref);
bool stops_at_nul(const gimple *call);
bool explains_array_sizes(const gimple *call);

#endif
