/* Finds the slots (ir/program.h) whose sources are all visible, and hands them to the solver. */
#include "plugin/read/program.h"

#include "plugin/read/assembly.h"
#include "plugin/read/places.h"
#include "plugin/read/sources.h"

#include "ipa-utils.h"

namespace
{

struct body {
    cgraph_node *node;
    bool has_claims;
    VECTOR(ir_source) sources;
};

class source_finder
{
  public:
    explicit source_finder(bool has_claims);
    ~source_finder();
    ir_program program();

  private:
    void list_bodies(bool has_claims);
    bool is_in_sight(symtab_node *node);
    bool are_in_sight(const vec<source> &sources);
    bool has_visible_callers(cgraph_node *node);
    bool list_visible_stores(varpool_node *variable, vec<source> *stores);
    void add(symtab_node *holder, uint64_t slot, gimple *statement, unsigned operand);
    void add_parameters();
    void add_result(cgraph_node *node);
    void add_objects();

    arena memory = {};
    assembly_words assembly;
    VECTOR(body) bodies = {};
    hash_map<symtab_node *, unsigned> body_index;
    auto_vec<cgraph_node *> recursive;
};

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

void source_finder::list_bodies(bool has_claims)
{
    cgraph_node **cycles = ARENA_NEW(&memory, cgraph_node *, symtab->cgraph_count);
    for (int i = ipa_reduced_postorder(cycles, true, nullptr); i-- > 0;) {
        vec<cgraph_node *> members = ipa_get_nodes_in_cycle(cycles[i]);
        for (cgraph_node *node : members) {
            if (!body_of(node) || !shares_facts(node->decl))
                continue;
            body_index.put(node, bodies.count);
            VECTOR_PUSH(&memory, bodies, body{node, has_claims, {}});
            if (members.length() > 1 || calls_itself(node))
                recursive.safe_push(node);
        }
        members.release();
    }
    ipa_free_postorder_info();
}

bool source_finder::is_in_sight(symtab_node *node)
{
    return body_index.get(node);
}

bool source_finder::are_in_sight(const vec<source> &sources)
{
    for (const source &each : sources)
        if (!is_in_sight(each.holder))
            return false;
    return true;
}

void source_finder::add(symtab_node *holder, uint64_t slot, gimple *statement, unsigned operand)
{
    body &into = bodies.items[*body_index.get(holder)];
    VECTOR_PUSH(&memory, into.sources, ir_source{slot, statement, operand});
}

bool source_finder::has_visible_callers(cgraph_node *node)
{
    /* GCC may itself add calls to a function that has a built-in's name. */
    if (!node->only_called_directly_p() || node->has_aliases_p() || !is_transparent(node) ||
        fndecl_built_in_p(node->decl) || DECL_FUNCTION_VERSIONED(node->decl) ||
        assembly.mentions(node->decl))
        return false;
    auto_vec<source, 8> calls;
    return list_calls_of(node, &calls) && are_in_sight(calls);
}

void source_finder::add_parameters()
{
    /* Clones of a function share its parameters' slots, so all of them must qualify. */
    hash_set<tree> open;
    auto_vec<cgraph_node *> closed;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        if (is_in_sight(node) && has_visible_callers(node))
            closed.safe_push(node);
        else
            for (tree decl = DECL_ARGUMENTS(node->decl); decl; decl = DECL_CHAIN(decl))
                open.add(DECL_ORIGIN(decl));
    }
    for (cgraph_node *callee : closed) {
        unsigned index = 0;
        for (tree decl = DECL_ARGUMENTS(callee->decl); decl; decl = DECL_CHAIN(decl), index++) {
            if (!is_number_type(TREE_TYPE(decl)) || open.contains(DECL_ORIGIN(decl)))
                continue;
            for (cgraph_edge *call = callee->callers; call; call = call->next_caller) {
                add(call->caller, slot_of_parameter(decl), call->call_stmt, index);
                if (flag_checking)
                    note_solved_call(call->call_stmt);
            }
        }
    }
}

/* For a recursive function.  Others need no slot: a callee is compiled, and summarised, before its
   callers. */
void source_finder::add_result(cgraph_node *node)
{
    if (!is_number_type(TREE_TYPE(TREE_TYPE(node->decl))) || !is_transparent(node) ||
        !returns_plainly(body_of(node)))
        return;
    for (edge exit : EXIT_BLOCK_PTR_FOR_FN(body_of(node))->preds)
        add(node, slot_of_decl(node->decl), gsi_stmt(gsi_last_nondebug_bb(exit->src)), 0);
}

bool source_finder::list_visible_stores(varpool_node *variable, vec<source> *stores)
{
    tree decl = variable->decl;
    if (!variable->all_refs_explicit_p() || variable->alias || TREE_PUBLIC(decl) ||
        TREE_THIS_VOLATILE(decl) || DECL_HARD_REGISTER(decl) || assembly.mentions(decl) ||
        lookup_attribute("noinit", DECL_ATTRIBUTES(decl)) ||
        (variable->get_section() && !variable->implicit_section))
        return false;
    ipa_ref *use = nullptr;
    for (unsigned i = 0; variable->iterate_referring(i, use); i++)
        if (!is_in_sight(use->referring) || !opt_for_fn(use->referring->decl, flag_ipa_reference) ||
            !opt_for_fn(use->referring->decl, flag_ipa_reference_addressable))
            return false;
    if (!list_stores_to(variable, stores) || !are_in_sight(*stores))
        return false;
    for (const source &store : *stores)
        if (!is_plain_access(store.statement, gimple_assign_lhs(store.statement)))
            return false;
    return true;
}

void source_finder::add_objects()
{
    varpool_node *variable;
    FOR_EACH_DEFINED_VARIABLE (variable) {
        auto_vec<source, 8> stores;
        if (list_visible_stores(variable, &stores))
            for (const source &store : stores)
                add(store.holder, slot_of_store(store), store.statement, 0);
    }
}

source_finder::source_finder(bool has_claims)
{
    list_bodies(has_claims);
    add_parameters();
    for (cgraph_node *node : recursive)
        add_result(node);
    add_objects();
}

source_finder::~source_finder()
{
    arena_release(&memory);
}

void view_body(const ir_body *shown, void (*ask)(ir_function *, void *), void *data)
{
    const body *wanted = static_cast<body *>(shown->handle);
    push_cfun(DECL_STRUCT_FUNCTION(wanted->node->decl));
    bool had_dominators = dom_info_available_p(CDI_DOMINATORS);
    {
        function_view view(cfun, wanted->has_claims);
        ask(&view.ir, data);
    }
    if (!had_dominators)
        free_dominance_info(CDI_DOMINATORS);
    pop_cfun();
}

ir_program source_finder::program()
{
    ir_body *list = ARENA_NEW(&memory, ir_body, bodies.count);
    for (unsigned i = 0; i < bodies.count; i++)
        list[i] = {bodies.items[i].sources.items, bodies.items[i].sources.count, &bodies.items[i]};
    return {list, bodies.count, view_body};
}

} // namespace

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

void solve_program(session *unit)
{
    source_finder finder(unit->verify);
    ir_program program = finder.program();
    slots_solve(unit, &program);
}
