/* C++'s std::min, std::max and std::clamp, which take and return references. */
#ifndef RANGER_PLUGIN_SELECTORS_H
#define RANGER_PLUGIN_SELECTORS_H

#include "plugin/warnings/bridge.h"

/* For ir_text_reader. */
const ir_selection *selection_at(const ir_node *load);

#endif
