/* Keeps assertions from costing inlining.

   A check that passes is a compare and a branch, and often goes once it is inlined.  GCC counts it
   with its failure call and that call's arguments, which makes a small accessor look several times
   its size.  So for each call that runs in a loop, the callee's checks are taken out of the growth
   that the inliner expects.  Other calls are left alone, as inlining would only copy the checks.
   Keepers are taken out of every function's size.  No statement changes. */
#ifndef RANGER_INLINING_H
#define RANGER_INLINING_H

#include "plugin/pipeline.h"

void register_inlining(const char *plugin_name, compilation *unit);

#endif
