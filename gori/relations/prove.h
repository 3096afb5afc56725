/* Proofs of linear inequalities between names, by a search that stops after a number of steps.

   A goal is made simpler by taking away a fact: a dominating test, what an operator implies, or an
   induction hypothesis.  It is proved once the names' ranges show it.  The search is incomplete: it
   combines facts one at a time, and knows no integers wider than 64 bits. */
#ifndef RANGER_PROVE_H
#define RANGER_PROVE_H

#include "gori/cases.h"
#include "gori/relations/guards.h"

typedef struct proof_budget {
    /* Goals tried, and facts taken away one after another. */
    unsigned steps, depth;
    /* Tests looked at for each name. */
    unsigned reach;
    /* Whether to go back over joins and round loops. */
    bool splits;
} proof_budget;

/* A function in which long searches keep failing gets short ones: each search may waste an
   allowance of steps, and all of them together a fixed number more.  These give the steps that a
   search for WANTED may take, and book those that it has WASTED. */
unsigned prove_allowance(guard_store *store, unsigned wanted);
void prove_charge(guard_store *store, unsigned wasted);
/* Makes that fixed number STEPS, to which searches that fail early then add nothing. */
void prove_limit_waste(guard_store *store, unsigned steps);

/* Whether FORM is not negative at POINT whenever GIVEN, which may be null, holds there. */
bool prove_nonnegative(guard_store *store, const proof_budget *budget, const linear *form,
                       ir_point point, const constraint *given);
/* The same for a FORM that is expanded, in a situation where the facts GIVEN hold too. */
bool prove_where(guard_store *store, const proof_budget *budget, const linear *form,
                 situation *where, const guard *given);

#endif
