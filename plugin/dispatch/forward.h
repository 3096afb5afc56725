/* For a plugin that hands over to another.  It includes no GCC header and imports no GCC symbol,
   so that one binary loads in every version. */
#ifndef RANGER_FORWARD_H
#define RANGER_FORWARD_H

#include <dlfcn.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

/* GCC's plugin_gcc_version, which has not changed since plugins were introduced. */
typedef struct compiler_version {
    const char *basever, *datestamp, *devphase, *revision, *configuration_arguments;
} compiler_version;

typedef int plugin_entry(void *arguments, compiler_version *version);

EXPORTED extern int plugin_is_GPL_compatible;
EXPORTED plugin_entry plugin_init;

/* Opens the plugin at PATH as GCC would.  On failure it returns null and dlerror says why. */
static inline plugin_entry *open_plugin(const char *path)
{
    void *plugin = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    return plugin ? (plugin_entry *)dlsym(plugin, "plugin_init") : NULL;
}

#endif
