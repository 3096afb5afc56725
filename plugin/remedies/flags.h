/* The remedy TRUNCATE_HOISTED_FLAGS of plugin/compat/host-bugs.h. */
#ifndef RANGER_REMEDIES_FLAGS_H
#define RANGER_REMEDIES_FLAGS_H

#include "plugin/bridge.h"

void note_conditional_flags(function *fun);
void truncate_hoisted_flags(function *fun);

#endif
