/* ir_source_reader (ir/source.h) on GIMPLE. */
#ifndef RANGER_PLUGIN_REPORT_SOURCE_H
#define RANGER_PLUGIN_REPORT_SOURCE_H

#include "plugin/read/view.h"

extern const ir_source_reader gimple_source;

#endif
