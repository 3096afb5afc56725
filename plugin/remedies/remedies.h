/* Applies the remedies that this version of GCC needs; see plugin/compat/host-bugs.h. */
#ifndef RANGER_REMEDIES_H
#define RANGER_REMEDIES_H

#include "plugin/pipeline.h"

void register_remedies(const char *plugin_name, compilation *unit);

#endif
