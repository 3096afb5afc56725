/* Tells the early passes what libstdc++'s containers promise: that one is not empty after an
   insertion, and that it has the size that it has just been given.

   Each promise is a branch to __builtin_unreachable.  It is added before the first inliner, and
   only where an accessor with an assertion follows.  Those accessors are inlined at once, and the
   branch is dropped when their assertions have been looked at.  So GCC's main inliner sees neither.
 */
#ifndef RANGER_PLUGIN_EDIT_POSTCONDITIONS_H
#define RANGER_PLUGIN_EDIT_POSTCONDITIONS_H

#include "plugin/pipeline.h"

/* Whether the current function has any. */
bool has_promises();
void register_postconditions(const char *plugin_name, compilation *unit);

#endif
