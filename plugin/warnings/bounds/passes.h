/* Registers ranger-bounds. */
#ifndef RANGER_PLUGIN_BOUNDS_PASSES_H
#define RANGER_PLUGIN_BOUNDS_PASSES_H

#include "plugin/pipeline.h"

/* The first instance runs before the pass AS_WRITTEN, which follows no optimisation. */
void register_bounds(const char *plugin_name, const compilation *unit, const char *as_written);

#endif
