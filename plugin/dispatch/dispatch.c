/* The ranger.so on the loader's path, which every GCC on the machine finds.  It hands over to
   ranger/VERSION/ranger.so beside it. */
#define _GNU_SOURCE

#include "plugin/dispatch/forward.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int plugin_is_GPL_compatible;

static char *path_of_build(const char *version)
{
    /* An exported symbol's address could be another plugin's. */
    static const char here;
    Dl_info self;
    if (!dladdr(&here, &self))
        errx(EXIT_FAILURE, "error: ranger: cannot find where ranger.so is installed");
    const char *slash = strrchr(self.dli_fname, '/');
    int folder_length = slash ? (int)(slash + 1 - self.dli_fname) : 0;
    char *path = NULL;
    if (asprintf(&path, "%.*sranger/%s/ranger.so", folder_length, self.dli_fname, version) < 0)
        err(EXIT_FAILURE, "error: ranger");
    return path;
}

/* Exits on failure, since GCC would follow a failing return with a second, vaguer error. */
int plugin_init(void *arguments, compiler_version *version)
{
    char *path = path_of_build(version->basever);
    if (access(path, F_OK) != 0)
        errx(EXIT_FAILURE,
             "error: ranger is not installed for GCC %s (there is no %s); in its source folder, "
             "run 'make install GCC=<this compiler>'",
             version->basever, path);
    plugin_entry *entry = open_plugin(path);
    if (!entry)
        errx(EXIT_FAILURE, "error: ranger: %s; run 'make install GCC=<this compiler>' again",
             dlerror());
    free(path);
    return entry(arguments, version);
}
