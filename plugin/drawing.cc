#include "plugin/drawing.h"

#include "context.h"
#include "graph.h"

drawing::drawing(bool pass_draws)
{
    if (!pass_draws || !dump_file || !(dump_flags & TDF_GRAPH))
        return;
    /* GCC still writes the file's header and trailer, but no longer adds its own graph. */
    dump_flags &= ~TDF_GRAPH;
    dump_file_info *dump = g->get_dumps()->get_dump_file_info(current_pass->static_pass_number);
    if (!dump->graph_dump_initialized)
        clean_graph_dump_file(dump_file_name);
    dump->graph_dump_initialized = true;
    char *name = concat(dump_file_name, ".dot", nullptr);
    place = {fopen(name, "a"), function_name(cfun), unsigned(DECL_UID(cfun->decl))};
    if (!place.out)
        error("ranger: cannot open %qs: %m", name);
    free(name);
}

drawing::~drawing()
{
    if (place.out && fclose(place.out) != 0)
        error("ranger: cannot write the graph of %qs: %m", dump_file_name);
}
