/* Holds overflow checks in place, from before our first edit.

   To GCC such a check is pure arithmetic: it is deleted if its value is unused, and sinks towards
   the remaining uses.  Any edit of ours may cause that, even in a function that inlines the edited
   one.  So each check has a keeper (keepers.h), and no pass needs to ask what an edit might lose.
   The same goes for a call without side effects, if the callee may have a check. */
#ifndef RANGER_PLUGIN_EDIT_HOLDING_H
#define RANGER_PLUGIN_EDIT_HOLDING_H

#include "plugin/pipeline.h"

/* Must follow the registration of the passes that edit, as it places its own before them. */
void register_holding(const char *plugin_name, compilation *unit);

#endif
