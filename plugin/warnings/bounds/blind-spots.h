/* What GCC may work out in one copy of a statement, and the search for witnesses cannot. */
#ifndef RANGER_PLUGIN_BOUNDS_BLIND_SPOTS_H
#define RANGER_PLUGIN_BOUNDS_BLIND_SPOTS_H

#include "plugin/bridge.h"

/* Whether an index, a pointer or an argument of STATEMENT may come from a table, the length of one
   of several literals, a truth value, a join of many edges, or an operation that the search does
   not look into. */
bool has_blind_spot(const gimple *statement);

#endif
