/* The report's passes over RTL, which confirm its checks and write each function's record. */
#ifndef RANGER_PLUGIN_REPORT_MACHINE_H
#define RANGER_PLUGIN_REPORT_MACHINE_H

#include "plugin/pipeline.h"

void register_machine_report(const char *plugin_name, compilation *unit);

#endif
