/* The pass that solves the ranges which cross functions, for the instances of RVRP that follow. */
#ifndef RANGER_PLUGIN_PROGRAM_PASS_H
#define RANGER_PLUGIN_PROGRAM_PASS_H

#include "plugin/pipeline.h"

void register_slots(const char *plugin_name, compilation *unit);

#endif
