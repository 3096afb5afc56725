/* The engine's headers that only the warnings may see. */
#ifndef RANGER_PLUGIN_WARNINGS_BRIDGE_H
#define RANGER_PLUGIN_WARNINGS_BRIDGE_H

#include "plugin/read/view.h"

extern "C" {
#include "ir/guesses.h"
#include "passes/warnings/warning.h"
}

#endif
