#include "plugin/drawing.h"

#include "context.h"
#include "graph.h"

namespace
{

/* NAME may leave out scopes and template arguments, or be the linker's name. */
bool is_named(tree function, const char *name)
{
    function = DECL_ORIGIN(function);
    const char *whole = fndecl_name(function);
    const size_t length = strlen(name);
    for (const char *at = whole; (at = strstr(at, name)); at++)
        if ((at == whole || at[-1] == ':') && (!at[length] || at[length] == '<'))
            return true;
    return DECL_ASSEMBLER_NAME_SET_P(function) && id_equal(DECL_ASSEMBLER_NAME(function), name);
}

} // namespace

drawing::drawing(bool pass_draws, graph_request *request)
{
    if (!pass_draws || !dump_file || !(dump_flags & TDF_GRAPH))
        return;
    /* GCC still writes the file's header and trailer, but no longer adds its own graph. */
    dump_flags &= ~TDF_GRAPH;
    dump_file_info *dump = g->get_dumps()->get_dump_file_info(current_pass->static_pass_number);
    if (!dump->graph_dump_initialized)
        clean_graph_dump_file(dump_file_name);
    dump->graph_dump_initialized = true;
    if (request->function && !is_named(cfun->decl, request->function))
        return;
    request->is_answered = true;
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

void finish_drawing(const graph_request &request)
{
    if (request.function && !request.is_answered && !in_lto_p && !flag_syntax_only && !seen_error())
        inform(UNKNOWN_LOCATION,
               "ranger: no graph of %qs: this compilation has no such function, or "
               "does not optimise it with %<-ftree-vrp%>",
               request.function);
}
