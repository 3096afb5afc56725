/* Picks the few statements that are worth a view: most accesses go through a pointer of which
   nothing is known, or have constant offsets that are plainly in bounds. */
#ifndef RANGER_PLUGIN_BOUNDS_CANDIDATES_H
#define RANGER_PLUGIN_BOUNDS_CANDIDATES_H

#include "plugin/warnings/bounds/bridge.h"

struct candidate_kinds {
    bool elements, buffers, arithmetic;
    /* Accesses through the parameters to which some caller passes an array. */
    bool parameters;
    /* Calls of the functions that have demands here; may be null. */
    const bounds_unit *demands;
};

void find_candidates(function *fun, const candidate_kinds &kinds, vec<gimple *> *found);

/* The constant size of the block that STATEMENT allocates, or SIZE_UNKNOWN. */
int64_t allocated_size(const gimple *statement);

#endif
