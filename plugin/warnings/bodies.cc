#include "plugin/warnings/bodies.h"

#include "plugin/read/places.h"
#include "plugin/read/sources.h"
#include "plugin/warnings/text.h"

namespace
{

void visit_body(function *fun, gimple *statement, unsigned operand, ir_visitor visit, void *data)
{
    push_cfun(fun);
    {
        warning_view view(fun);
        visit(&view.ir, statement ? view.node_of_statement(statement) : nullptr, operand, data);
    }
    pop_cfun();
}

/* Once GCC has begun to inline, a body may be half transformed, or gone. */
bool are_bodies_as_written()
{
    return symtab->state <= IPA_SSA && !in_lto_p;
}

/* Unlike GCC's own tests, this ignores that -O0 forces every definition to be emitted. */
bool is_private(symtab_node *node)
{
    return node->definition && !TREE_PUBLIC(node->decl) && !DECL_PRESERVE_P(node->decl) &&
           !node->has_aliases_p();
}

bool list_arguments(tree parameter, vec<source> *calls, unsigned *index)
{
    cgraph_node *node = cgraph_node::get(cfun->decl);
    return find_parameter(parameter, index) && is_private(node) && !node->address_taken &&
           is_transparent(node) && list_calls_of(node, calls);
}

bool list_stores(tree ref, vec<source> *stores)
{
    const uint64_t slot = slot_of_reference(ref);
    varpool_node *variable = slot ? varpool_node::get(get_base_address(ref)) : nullptr;
    auto_vec<source, 8> all;
    if (!variable || !is_private(variable) || !list_stores_to(variable, &all))
        return false;
    for (const source &store : all)
        if (slot_of_store(store) == slot)
            stores->safe_push(store);
    return true;
}

/* False unless only functions name OBJECT, at most LIMIT of them, and none lets a call or an asm
   statement set it. */
bool list_users(const ir_object *object, unsigned limit, vec<function *> *users)
{
    const unsigned use_limit = 512;
    tree variable = static_cast<tree>(object->handle);
    if (VAR_P(variable) && auto_var_in_fn_p(variable, cfun->decl)) {
        users->safe_push(cfun);
        return true;
    }
    if (!is_private_variable(variable))
        return false;
    ipa_ref *use = nullptr;
    for (unsigned i = 0; varpool_node::get(variable)->iterate_referring(i, use); i++) {
        function *user = body_of(use->referring);
        if (!user || i == use_limit ||
            (use->use == IPA_REF_STORE && !safe_dyn_cast<gassign *>(use->stmt)))
            return false;
        if (!users->contains(user))
            users->safe_push(user);
        if (users->length() > limit)
            return false;
    }
    return true;
}

/* Lists the calls that take NAME, directly or through up to DEPTH conversions. */
void list_calls(tree name, unsigned depth, vec<gimple *> *calls)
{
    const unsigned use_limit = 32;
    unsigned seen = 0;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name) {
        gimple *user = USE_STMT(use);
        if (!is_gimple_debug(user) && seen++ == use_limit)
            break;
        if (body_called_by(user))
            calls->safe_push(user);
        else if (depth && gimple_assign_cast_p(user) && !gimple_vuse(user))
            list_calls(gimple_assign_lhs(user), depth - 1, calls);
    }
}

} // namespace

function *body_called_by(const gimple *statement)
{
    tree decl = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    cgraph_node *callee = decl && !fndecl_built_in_p(decl) ? cgraph_node::get(decl) : nullptr;
    function *fun = callee ? body_of(callee) : nullptr;
    return fun && callee->get_availability() > AVAIL_INTERPOSABLE && fits_callee(statement, callee)
               ? fun
               : nullptr;
}

bool is_private_variable(tree variable)
{
    varpool_node *node =
        VAR_P(variable) && TREE_STATIC(variable) ? varpool_node::get(variable) : nullptr;
    return node && is_private(node) && !TREE_THIS_VOLATILE(variable);
}

void visit_callee(const ir_node *call, unsigned block_limit, ir_visitor visit, void *data)
{
    function *fun = body_called_by(gcc_statement(call));
    if (fun && are_bodies_as_written() && unsigned(n_basic_blocks_for_fn(fun)) <= block_limit)
        visit_body(fun, nullptr, 0, visit, data);
}

bool visit_sources(const ir_node *value, unsigned limit, ir_visitor visit, void *data)
{
    auto_vec<source, 8> sources;
    unsigned operand = 0;
    const bool is_listed = value->kind == IR_PARAMETER
                               ? list_arguments(SSA_NAME_VAR(gcc_value(value)), &sources, &operand)
                               : list_stores(reference_of(value), &sources);
    if (!is_listed || sources.length() > limit)
        return false;
    for (const source &each : sources)
        if (!body_of(each.holder))
            return false;
    for (const source &each : sources)
        visit_body(body_of(each.holder), each.statement, operand, visit, data);
    return true;
}

void visit_callers(ir_function *, unsigned limit, ir_visitor visit, void *data)
{
    cgraph_node *node = are_bodies_as_written() ? cgraph_node::get(cfun->decl) : nullptr;
    for (cgraph_edge *call = node ? node->callers : nullptr; call && limit;
         call = call->next_caller, limit--)
        if (body_of(call->caller) && fits_callee(call->call_stmt, node))
            visit_body(body_of(call->caller), call->call_stmt, 0, visit, data);
}

bool visit_users(const ir_object *object, unsigned limit, ir_visitor visit, void *data)
{
    auto_vec<function *, 8> users;
    if (!are_bodies_as_written() || !list_users(object, limit, &users))
        return false;
    for (function *user : users)
        visit_body(user, nullptr, 0, visit, data);
    return true;
}

bool is_own(ir_function *, const ir_object *object)
{
    auto_vec<function *, 2> users;
    return are_bodies_as_written() && list_users(object, 1, &users) && users.contains(cfun);
}

unsigned calls_given(const ir_node *name, ir_node **calls, unsigned limit)
{
    auto_vec<gimple *, 8> found;
    list_calls(gcc_value(name), 2, &found);
    unsigned count = 0;
    for (gimple *call : found) {
        ir_node *node = count < limit ? view_of(name->block).node_of_statement(call) : nullptr;
        if (node && node->kind == IR_CALL)
            calls[count++] = node;
    }
    return count;
}
