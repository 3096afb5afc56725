/* ir_source_reader (ir/source.h) on GIMPLE. */
#ifndef RANGER_PLUGIN_REPORT_SOURCE_H
#define RANGER_PLUGIN_REPORT_SOURCE_H

#include "plugin/read/view.h"

extern const ir_source_reader gimple_source;

/* Its `frequency` and `count`, for a block of the current function in GIMPLE or RTL. */
double frequency_of(const_basic_block block);
int64_t count_of(const_basic_block block);

#endif
