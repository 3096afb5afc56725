/* The engine's headers that only the warnings may see. */
#ifndef RANGER_PLUGIN_WARNINGS_BRIDGE_H
#define RANGER_PLUGIN_WARNINGS_BRIDGE_H

#include "plugin/read/view.h"

extern "C" {
#include "ir/guesses.h"
#include "passes/warnings/warning.h"
}

/* GCC's default for a limit is the largest number that it can hold, and means PTRDIFF_MAX. */
inline num limit_from(HOST_WIDE_INT given)
{
    const num largest = tree_to_shwi(TYPE_MAX_VALUE(ptrdiff_type_node));
    return given == HOST_WIDE_INT_MAX ? largest : num((unsigned HOST_WIDE_INT)given);
}

#endif
