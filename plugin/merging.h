/* Keeps facts about one function from passing for those of another that GCC merges with it. */
#ifndef RANGER_MERGING_H
#define RANGER_MERGING_H

#include "plugin/bridge.h"

/* What was found in one of two merged functions may rest on code that it has since lost. */
void forget_merged_functions(session *unit);
/* The ranges in a part that GCC has split off a function rest on the tests left behind.  Parts with
   the same code are merged, and the one that stays would pass its ranges off as the other's. */
void forget_ranges_in_split_parts();

#endif
