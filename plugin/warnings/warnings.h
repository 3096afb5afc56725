/* The warning passes' places in the pipeline, and the takeover of GCC's options. */
#ifndef RANGER_WARNINGS_H
#define RANGER_WARNINGS_H

#include "plugin/pipeline.h"

void register_warnings(const char *plugin_name, compilation *unit);

#endif
