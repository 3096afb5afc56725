/* ranger-values on GIMPLE: its host, and the parts of its edits. */
#ifndef RANGER_PLUGIN_VALUES_HOST_H
#define RANGER_PLUGIN_VALUES_HOST_H

#include "plugin/read/view.h"

/* Whether the function may have checks that depend on data.  If so, its loops are made ready, which
   has to come before the view is opened. */
bool prepare_values(function *fun);
/* Follows prepare_values. */
void run_values(const pass_context *pass);

/* lanes.cc and side-exits.cc; as in ir_value_host. */
void add_lane(const ir_lane *lane);
void guard_region(const guarded_region *region);

/* scans.cc; as scan_bytes in ir_value_host. */
unsigned scan_bytes();
/* Carries out a LANE_LOAD, a LANE_SCAN or a LANE_TOTAL in TARGET's preheader, and returns the
   result. */
tree emit_load(class loop *target, const lane_step &step);
tree emit_scan(class loop *target, const lane_step &step);

#endif
