/* GCC's own VRP passes and backward threaders, which ours replace ("stand in for"). */
#ifndef RANGER_BUILTIN_H
#define RANGER_BUILTIN_H

#include "plugin/pipeline.h"

/* Whether our passes of that KIND run instead of GCC's, and not beside them. */
bool stands_in(const compilation *unit, pass_kind_id kind);
/* Switches GCC's passes off wherever that holds. */
void register_stand_ins(const char *plugin_name, compilation *unit);

#endif
