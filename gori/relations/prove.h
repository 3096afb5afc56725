/* Proofs of linear inequalities between SSA names, by a search with a limited number of steps.

   A goal `FORM >= 0` is simplified by subtracting a fact `FACT >= 0`, which comes from a dominating
   condition, an operator's definition or an induction hypothesis.  It is proved once the ranges of
   the remaining names show it.  prove.c has a worked example.

   The search is incomplete: it uses facts one at a time, and no integers wider than 64 bits. */
#ifndef RANGER_PROVE_H
#define RANGER_PROVE_H

#include "gori/cases.h"
#include "gori/relations/guards.h"

typedef struct proof_budget {
    /* The most goals to try, and the most facts to subtract in a row. */
    unsigned steps, depth;
    /* Dominating conditions looked at for each name. */
    unsigned reach;
    /* Whether to split into cases at joins, and to use induction at loop headers. */
    bool splits;
} proof_budget;

/* A function in which long searches keep failing gets only short ones.  Each failed search may
   waste a few steps for free, and all of them together a fixed number more.  prove_allowance gives
   the steps that a search may take, up to WANTED; prove_charge records those of a failed one. */
unsigned prove_allowance(guard_store *store, unsigned wanted);
void prove_charge(guard_store *store, unsigned wasted);
/* Sets that fixed number to STEPS.  Searches that fail early then no longer earn any back. */
void prove_limit_waste(guard_store *store, unsigned steps);

/* Whether FORM is not negative at POINT whenever GIVEN, which may be null, holds there. */
bool prove_nonnegative(guard_store *store, const proof_budget *budget, const linear *form,
                       ir_point point, const constraint *given);
/* The same for an expanded FORM, in a situation where the facts GIVEN hold too. */
bool prove_where(guard_store *store, const proof_budget *budget, const linear *form,
                 situation *where, const guard *given);

#endif
