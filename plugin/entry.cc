/* What GCC calls when it loads the plugin. */
#include "plugin/api.h"
#include "plugin/arguments.h"
#include "plugin/drawing.h"
#include "plugin/report/output.h"
#include "plugin/warnings/explain.h"

#include "plugin-version.h"

EXPORTED int plugin_is_GPL_compatible;

namespace
{

compilation unit;

/* GCC's own version check also compares the configure arguments, which differ for a relocated
   compiler. */
bool was_built_for(const plugin_gcc_version &running)
{
    return strcmp(running.basever, gcc_version.basever) == 0 &&
           strcmp(running.datestamp, gcc_version.datestamp) == 0;
}

void finish(void *, void *)
{
    /* LTO's WPA stage runs none of our passes. */
    if (unit.compares && !flag_wpa && !seen_error())
        compare_report(stderr, &unit.engine);
    if (mem_report)
        fprintf(stderr, "ranger: %lu kB at most for one function\n",
                (unsigned long)(unit.peak_memory >> 10));
    finish_explaining(unit);
    finish_drawing(unit.graph);
    finish_report(&unit);
}

} // namespace

/* After an error this still returns 0.  The error stops the compilation, and GCC would follow any
   other result with a second, vaguer one. */
EXPORTED int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version)
{
    if (!was_built_for(*version)) {
        error("ranger: %s was built for GCC %s (%s), but this is GCC %s (%s); rebuild it with "
              "%<make GCC=<this compiler>%>",
              plugin_info->full_name, gcc_version.basever, gcc_version.datestamp, version->basever,
              version->datestamp);
        return 0;
    }
    if (has_our_passes()) {
        error("ranger: the plugin is loaded twice, once as %s; give only one %<-fplugin=%> for it",
              plugin_info->full_name);
        return 0;
    }
    static struct plugin_info description = {nullptr, argument_help};
    register_callback(plugin_info->base_name, PLUGIN_INFO, nullptr, &description);
    register_passes(plugin_info->base_name, &unit);
    offer_api(&unit);
    if (apply_arguments(*plugin_info, &unit))
        register_callback(plugin_info->base_name, PLUGIN_FINISH, finish, nullptr);
    return 0;
}
