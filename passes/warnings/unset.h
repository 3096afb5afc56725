/* Proofs that a variable is set wherever it is read, to spare it a false -Wmaybe-uninitialized.

   GCC gives that warning unless jump threading happens to have removed every path from "not set" to
   a use.  Our passes thread other paths than GCC's, and so would bring new false warnings. */
#ifndef RANGER_UNSET_H
#define RANGER_UNSET_H

#include "cache/ranger.h"

/* A variable's undefined value, and all the PHIs that it flows into. */
typedef struct unset_names {
    ir_node *const *names;
    unsigned count;
} unset_names;

/* Whether NAME, which is one of them, may hold the undefined value at POINT. */
bool unset_may_reach(ranger *engine, unset_names web, ir_node *name, ir_point point);

#endif
