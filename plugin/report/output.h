/* Connects the report to the compilation: who wants it, what it is of, and where its words go. */
#ifndef RANGER_PLUGIN_REPORT_OUTPUT_H
#define RANGER_PLUGIN_REPORT_OUTPUT_H

#include "plugin/pipeline.h"

/* Whether the current pass is to gather anything for the report, `explain` or -fopt-info. */
bool wants_report(const compilation &unit);
function_tally *tally_for(compilation *unit, function *fun);
void finish_report(compilation *unit);
/* Runs locate_checks and locate_guards whether or not a report is wanted, so that asking for one
   changes nothing.  Call it after registering the survey. */
void register_locating(const char *plugin_name);

#endif
