/* The remedy FORGET_EQUAL_VALUES of plugin/compat/host-bugs.h. */
#ifndef RANGER_REMEDIES_EQUAL_VALUES_H
#define RANGER_REMEDIES_EQUAL_VALUES_H

#include "plugin/bridge.h"

void forget_equal_values(function *fun);

#endif
