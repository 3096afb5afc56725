/* The -fplugin-arg-ranger- arguments. */
#ifndef RANGER_ARGUMENTS_H
#define RANGER_ARGUMENTS_H

#include "plugin/pipeline.h"

extern const char argument_help[];

/* Acts on each argument, after the passes have been registered.  False after reporting an error. */
bool apply_arguments(const plugin_name_args &given, compilation *unit);

#endif
