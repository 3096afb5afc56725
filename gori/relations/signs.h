/* Decides comparisons, with as few calls of the prover (gori/relations/prove.h) as possible. */
#ifndef RANGER_SIGNS_H
#define RANGER_SIGNS_H

#include "gori/relations/prove.h"

static inline bool relation_is_decided(relation possible, relation asked)
{
    return !(possible & (possible - 1)) || (asked && (!(possible & asked) || !(possible & ~asked)));
}

/* Narrows POSSIBLE, the ways in which DIFFERENCE may compare with zero at POINT, until it lies
   inside or outside ASKED.  If ASKED is REL_NONE, narrows it as far as it can. */
relation signs_narrow(guard_store *store, const proof_budget *budget, const linear *difference,
                      ir_point point, relation possible, relation asked);
/* Whether several comparisons that must all hold on EDGE contradict each other. */
bool signs_contradict(guard_store *store, const proof_budget *budget, ir_edge *edge);

#endif
