#include "plugin/program/bodies.h"

#include "plugin/compat/streams.h"

#include "debug.h"

namespace
{

/* Calls VISIT with the number and the statement of each call and reference in NODE.  GCC finds the
   statements by their numbers when it reads the body, and then clears the numbers. */
template <typename Visitor> void for_each_link(cgraph_node *node, Visitor visit)
{
    for (cgraph_edge *list : {node->callees, node->indirect_calls})
        for (cgraph_edge *call = list; call; call = call->next_callee)
            visit(call->lto_stmt_uid, call->call_stmt);
    ipa_ref *use = nullptr;
    for (unsigned i = 0; node->iterate_reference(i, use); i++)
        visit(use->lto_stmt_uid, use->stmt);
}

bool is_in_file(cgraph_node *node)
{
    return in_lto_p && node->has_gimple_body_p() && node->lto_file_data && !node->clone_of &&
           !node->clones && !DECL_STRUCT_FUNCTION(node->decl) && !DECL_ARGUMENTS(node->decl) &&
           !DECL_RESULT(node->decl);
}

} // namespace

borrowed_body::borrowed_body(cgraph_node *node) : node(node)
{
    if (is_in_file(node))
        read();
    body = body_of(node);
    if (is_copy && body)
        number_statements();
}

borrowed_body::~borrowed_body()
{
    if (!is_copy)
        return;
    drop();
    ggc_collect();
}

/* GCC's own way to get a body also frees the tables that it takes to copy or read it again. */
void borrowed_body::read()
{
    lto_file_decl_data *file = node->lto_file_data;
    const lto_in_decl_state *tables = lto_get_function_in_decl_state(file, node->decl);
    const char *symbol =
        lto_get_decl_name_mapping(file, IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(node->decl)));
    size_t size = 0;
    const char *section =
        tables ? lto_get_section_data(file, LTO_section_function_body, symbol,
                                      node->order - file->order_base, &size, tables->compressed)
               : nullptr;
    if (!section)
        return;
    is_copy = true;
    old_scopes = DECL_INITIAL(node->decl);
    for_each_link(node, [&](unsigned number, gimple *) { old_numbers.safe_push(number); });
    /* The debug information would hold on to the copy's scopes and variables. */
    const gcc_debug_hooks *const hooks = debug_hooks;
    debug_hooks = &do_nothing_debug_hooks;
    lto_input_function_body(file, node, section);
    debug_hooks = hooks;
    lto_free_section_data(file, LTO_section_function_body, symbol, section, size,
                          tables->compressed);
}

void borrowed_body::number_statements()
{
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple_set_uid(gsi_stmt(at), statements.length());
            statements.safe_push(gsi_stmt(at));
        }
    }
}

void borrowed_body::drop()
{
    /* A label whose address is taken outlives the copy, and must get a new place in the next. */
    for (gimple *statement : statements)
        if (const glabel *label = dyn_cast<glabel *>(statement))
            LABEL_DECL_UID(gimple_label_label(label)) = -1;
    unsigned next = 0;
    for_each_link(node, [&](unsigned &number, auto *&statement) {
        number = old_numbers[next++];
        statement = nullptr;
    });
    release_function_body(node->decl);
    DECL_ARGUMENTS(node->decl) = DECL_RESULT(node->decl) = NULL_TREE;
    DECL_INITIAL(node->decl) = old_scopes;
}

gimple *borrowed_body::statement_for(statement_handle handle) const
{
    return is_copy ? statements[handle.number] : handle.statement;
}
