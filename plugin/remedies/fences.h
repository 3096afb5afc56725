/* Keeps PRE from moving what may trap to before a cycle that may never end.  PRE does not move such
   code past a call that may not return, so each of those cycles holds one while it runs. */
#ifndef RANGER_REMEDIES_FENCES_H
#define RANGER_REMEDIES_FENCES_H

#include "plugin/bridge.h"

void fence_endless_cycles(function *fun);
void remove_fences(function *fun);

/* PRE on RTL does the same, and is left out in a function with a loop that waits for a volatile or
   atomic value.  The second of these is a callback for PLUGIN_OVERRIDE_GATE. */
void note_waiting_loops(function *fun);
void close_rtl_pre(void *is_open, void *);

#endif
