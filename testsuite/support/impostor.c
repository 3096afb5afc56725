/* Loads the plugin that RANGER_PLUGIN names, and tells it that the compiler is GCC 99.1.0. */
#include "plugin/dispatch/forward.h"

#include <stdlib.h>

int plugin_is_GPL_compatible;

int plugin_init(void *arguments, compiler_version *version)
{
    compiler_version claimed = *version;
    claimed.basever = "99.1.0";
    plugin_entry *entry = open_plugin(getenv("RANGER_PLUGIN"));
    return entry ? entry(arguments, &claimed) : 1;
}
