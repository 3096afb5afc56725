#include "plugin/program/finder.h"

#include "plugin/read/checks.h"
#include "plugin/read/places.h"
#include "plugin/read/sources.h"
#include "plugin/read/survey.h"

#include "ipa-utils.h"
#include "tree-into-ssa.h"

namespace
{

/* In bytes.  The link step of LTO reads no larger initialiser for our sake. */
const HOST_WIDE_INT largest_initialiser = 1 << 18;

/* Under -fchecking: the functions whose parameters have been solved, and the calls to them.  A copy
   of a function or of a call has the same key as its original. */
typedef hash_set<int_hash<uint64_t, 0>> key_set;
key_set *solved_functions, *solved_calls;

uint64_t callee_key(const gimple *call)
{
    return DECL_UID(DECL_ORIGIN(gimple_call_fndecl(call))) + uint64_t(1);
}

uint64_t call_key(const gimple *call)
{
    return callee_key(call) << 32 | uint32_t(get_pure_location(gimple_location(call)));
}

void note_solved_call(const gimple *call)
{
    if (!solved_calls) {
        solved_functions = new key_set;
        solved_calls = new key_set;
    }
    solved_functions->add(callee_key(call));
    solved_calls->add(call_key(call));
}

bool is_number_type(tree type)
{
    return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
}

bool calls_itself(cgraph_node *node)
{
    for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (call->caller == node)
            return true;
    return false;
}

/* Whether nothing but the code that GCC sees can name the symbol.  The link step of LTO has made a
   public one so if the linker has found no use of it elsewhere. */
bool is_local(const symtab_node *node)
{
    return node->definition && !node->externally_visible && !TREE_PUBLIC(node->decl) &&
           !DECL_EXTERNAL(node->decl);
}

/* Whether an asm label makes a declaration stand for NODE, which GCC takes for another symbol. */
bool has_second_declaration(const symtab_node *node)
{
    for (const symtab_node *other = symtab_node::get_for_asmname(DECL_ASSEMBLER_NAME(node->decl));
         other; other = other->next_sharing_asm_name)
        if (!other->definition)
            return true;
    return false;
}

/* Whether the store to REF may go on with a bad index, and so change another member. */
bool may_stray(tree ref)
{
    for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
        if (TREE_CODE(ref) == ARRAY_REF && TREE_CODE(TREE_OPERAND(ref, 1)) != INTEGER_CST)
            return faults_are_survived();
    return false;
}

bool is_library_symbol(const char *symbol)
{
    static const char *const names[] = {
#define DEF_BUILTIN(code, name, ...) name,
#include "builtins.def"
#undef DEF_BUILTIN
    };
    static hash_set<nofree_string_hash> symbols;
    const char prefix[] = "__builtin_";
    if (symbols.is_empty())
        for (const char *name : names)
            if (name && startswith(name, prefix))
                symbols.add(name + sizeof prefix - 1);
    return symbols.contains(symbol);
}

/* Whether GCC may itself add calls to FUNCTION.  A freestanding program's own `memset` need not
   be a built-in, and LTO sees its `__divti3` too. */
bool is_called_implicitly(tree function)
{
    const char *symbol = symbol_of(function);
    return fndecl_built_in_p(function) || is_library_symbol(symbol) ||
           (in_lto_p && symbol[0] == '_' && symbol[1] != 'Z');
}

/* Only the link step of LTO needs summaries before it compiles the functions. */
bool needs_summary(cgraph_node *node)
{
    if (!in_lto_p || !node->callers || node->icf_merged || !opt_for_fn(node->decl, flag_tree_vrp))
        return false;
    tree result = TREE_TYPE(TREE_TYPE(node->decl));
    bool has_outcome = is_number_type(result) || POINTER_TYPE_P(result);
    for (tree decl = DECL_ARGUMENTS(node->decl); decl; decl = DECL_CHAIN(decl))
        has_outcome |= POINTER_TYPE_P(TREE_TYPE(decl));
    return has_outcome;
}

/* A clone may drop and add parameters, but those that it keeps have their names. */
tree unique_name(tree parameter, tree function)
{
    for (tree other = DECL_ARGUMENTS(function); other; other = DECL_CHAIN(other))
        if (other != parameter && DECL_NAME(other) == DECL_NAME(parameter))
            return NULL_TREE;
    return DECL_NAME(parameter);
}

} // namespace

source_finder::source_finder(bool has_claims)
{
    scan_bodies(has_claims);
    add_parameters();
    varpool_node *variable;
    FOR_EACH_DEFINED_VARIABLE (variable)
        if (has_visible_stores(variable))
            add_members(variable);
}

source_finder::~source_finder()
{
    arena_release(&memory);
}

void source_finder::scan_bodies(bool has_claims)
{
    hash_set<cgraph_node *> scanned;
    cgraph_node **cycles = ARENA_NEW(&memory, cgraph_node *, symtab->cgraph_count);
    for (int i = ipa_reduced_postorder(cycles, true, nullptr); i-- > 0;) {
        vec<cgraph_node *> cycle = ipa_get_nodes_in_cycle(cycles[i]);
        for (cgraph_node *node : cycle)
            if (!scanned.add(node))
                scan(node, cycle.length() > 1 || calls_itself(node), has_claims);
        cycle.release();
    }
    ipa_free_postorder_info();
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (!scanned.contains(node))
            scan(node, false, has_claims);
}

void source_finder::scan(cgraph_node *node, bool is_recursive, bool has_claims)
{
    const borrowed_body borrowed(node);
    if (!borrowed.body)
        return;
    assembly.add_body(borrowed.body);
    survey_body(borrowed.body);
    if (!shares_facts(node->decl))
        return;
    const unsigned index = bodies.count;
    in_sight.add(node);
    const bool answers_its_calls = !in_lto_p || (is_local(node) && !linker.is_diverted(node->decl));
    VECTOR_PUSH(&memory, bodies,
                body{node, has_claims, answers_its_calls && needs_summary(node), {}, {}, {}});
    unsigned position = 0;
    for (tree decl = DECL_ARGUMENTS(node->decl); decl; decl = DECL_CHAIN(decl), position++)
        if (is_number_type(TREE_TYPE(decl)) && is_local(node))
            VECTOR_PUSH(&memory, bodies.items[index].parameters,
                        parameter{slot_of_parameter(decl, node->decl), position,
                                  in_lto_p ? unique_name(decl, node->decl) : NULL_TREE});
    list_sites(index);
    /* Other results need no slot, as a callee is summarised before its callers. */
    if (is_recursive && is_number_type(TREE_TYPE(TREE_TYPE(node->decl))) && is_transparent(node) &&
        answers_its_calls && returns_plainly(borrowed.body))
        for (edge exit : EXIT_BLOCK_PTR_FOR_FN(borrowed.body)->preds)
            add({index, handle_of(gsi_stmt(gsi_last_nondebug_bb(exit->src))), 0},
                slot_of_decl(node->decl), 0);
}

void source_finder::list_sites(unsigned index)
{
    cgraph_node *node = bodies.items[index].node;
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
        if (is_local(call->callee) && fits_callee(call->call_stmt, call->callee))
            sites.put(call, {index, handle_of(call->call_stmt), 0});
    ipa_ref *use = nullptr;
    for (unsigned i = 0; node->iterate_reference(i, use); i++)
        if (is_local(use->referred) && stores_to_slot(use) &&
            is_plain_access(use->stmt, gimple_assign_lhs(use->stmt)) &&
            !may_stray(gimple_assign_lhs(use->stmt)))
            sites.put(use, {index, handle_of(use->stmt), slot_of_store({node, use->stmt})});
}

void source_finder::add(const site &where, uint64_t slot, unsigned operand)
{
    body &into = bodies.items[where.body];
    VECTOR_PUSH(&memory, into.sources, ir_source{slot, nullptr, operand});
    VECTOR_PUSH(&memory, into.handles, where.handle);
}

bool source_finder::has_visible_callers(cgraph_node *node)
{
    if (!in_sight.contains(node) || !is_local(node) || !node->only_called_directly_p() ||
        node->has_aliases_p() || !is_transparent(node) || is_called_implicitly(node->decl) ||
        DECL_FUNCTION_VERSIONED(node->decl) || assembly.mentions(node->decl) ||
        has_second_declaration(node))
        return false;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (!sites.get(call))
            return false;
    return true;
}

void source_finder::add_parameters()
{
    /* Clones of a function share its parameters' slots, so all of them must qualify. */
    key_set open;
    hash_set<cgraph_node *> closed;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        if (has_visible_callers(node))
            closed.add(node);
        else
            for (tree decl = DECL_ARGUMENTS(node->decl); decl; decl = DECL_CHAIN(decl))
                open.add(slot_of_parameter(decl, node->decl));
    }
    for (const body *callee = bodies.items; callee < bodies.items + bodies.count; callee++) {
        for (unsigned i = 0; i < callee->parameters.count && closed.contains(callee->node); i++) {
            const parameter &each = callee->parameters.items[i];
            if (open.contains(each.slot))
                continue;
            if (each.name)
                parameters.safe_push({each.slot, callee->node->decl, each.name});
            for (cgraph_edge *call = callee->node->callers; call; call = call->next_caller) {
                add(*sites.get(call), each.slot, each.index);
                if (flag_checking && !in_lto_p)
                    note_solved_call(call->call_stmt);
            }
        }
    }
}

bool source_finder::has_visible_stores(varpool_node *variable)
{
    tree decl = variable->decl;
    if (!variable->all_refs_explicit_p() || variable->alias || !is_local(variable) ||
        TREE_THIS_VOLATILE(decl) || DECL_HARD_REGISTER(decl) || assembly.mentions(decl) ||
        has_second_declaration(variable) || lookup_attribute("noinit", DECL_ATTRIBUTES(decl)) ||
        (variable->get_section() && !variable->implicit_section))
        return false;
    ipa_ref *use = nullptr;
    for (unsigned i = 0; variable->iterate_referring(i, use); i++)
        if (!in_sight.contains(use->referring) ||
            !opt_for_fn(use->referring->decl, flag_ipa_reference) ||
            !opt_for_fn(use->referring->decl, flag_ipa_reference_addressable) ||
            (use->use != IPA_REF_LOAD && !sites.get(use)))
            return false;
    return true;
}

void source_finder::add_members(varpool_node *variable)
{
    key_set listed;
    ipa_ref *use = nullptr;
    for (unsigned i = 0; variable->iterate_referring(i, use); i++) {
        const site *store = sites.get(use);
        if (!store)
            continue;
        add(*store, store->slot, 0);
        if (!listed.add(store->slot))
            members.safe_push({store->slot, variable->decl, NULL_TREE});
    }
    if (!listed.is_empty() && int_size_in_bytes(TREE_TYPE(variable->decl)) <= largest_initialiser)
        variable->get_constructor();
}

void source_finder::view(const ir_body *shown, void (*ask)(ir_function *, void *), void *data)
{
    const body *wanted = static_cast<body *>(shown->handle);
    const borrowed_body borrowed(wanted->node);
    for (unsigned i = 0; i < wanted->sources.count; i++)
        wanted->sources.items[i].statement = borrowed.statement_for(wanted->handles.items[i]);
    push_cfun(borrowed.body);
    const bool had_dominators = dom_info_available_p(CDI_DOMINATORS);
    /* An object file does not hold the states of memory. */
    if (in_lto_p && need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa_only_virtuals);
    {
        function_view view(cfun, wanted->has_claims);
        view.serves_other_functions = true;
        ask(&view.ir, data);
    }
    if (!had_dominators)
        free_dominance_info(CDI_DOMINATORS);
    pop_cfun();
}

ir_program source_finder::program()
{
    ir_body *list = ARENA_NEW(&memory, ir_body, bodies.count);
    for (unsigned i = 0; i < bodies.count; i++) {
        body &each = bodies.items[i];
        list[i] = {each.sources.items, each.sources.count, each.has_summary, &each};
    }
    return {list, bodies.count, view};
}

void verify_solved_calls()
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); solved_calls && !gsi_end_p(at);
             gsi_next(&at)) {
            const gimple *call = gsi_stmt(at);
            /* A call that GCC has moved may have lost its location. */
            if (is_gimple_call(call) && gimple_call_fndecl(call) && gimple_has_location(call) &&
                solved_functions->contains(callee_key(call)) &&
                !solved_calls->contains(call_key(call)))
                internal_error("ranger: %qD has gained a caller since its parameters were solved",
                               gimple_call_fndecl(call));
        }
    }
}
