/* Withdraws -Wmaybe-uninitialized from the variables that passes/warnings/unset.h proves set. */
#ifndef RANGER_PLUGIN_WARNINGS_UNSET_H
#define RANGER_PLUGIN_WARNINGS_UNSET_H

#include "plugin/pipeline.h"

/* FUN is the current function. */
void excuse_set_variables(function *fun, const compilation *unit);

#endif
