/* The `explain` argument: finds the statements of a line of the source, as it was written. */
#ifndef RANGER_PLUGIN_WARNINGS_EXPLAIN_H
#define RANGER_PLUGIN_WARNINGS_EXPLAIN_H

#include "plugin/pipeline.h"

opt_pass *make_pass_explain(compilation *unit);
/* Reports the requested lines that had no code. */
void finish_explaining(const compilation &unit);

#endif
