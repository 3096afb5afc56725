#include "plugin/report/source.h"

#include "plugin/read/chains.h"
#include "plugin/read/failures.h"
#include "plugin/read/places.h"
#include "plugin/read/spelling.h"

#include "cgraph.h"
#include "langhooks.h"
#include "profile.h"
#include "sreal.h"
#include "tree-affine.h"

namespace
{

uint64_t site_of_node(const ir_node *statement)
{
    return statement->statement ? site_of(gcc_statement(statement)) : UNKNOWN_LOCATION;
}

const char *function_name_of(source_function function)
{
    return lang_hooks.decl_printable_name(static_cast<tree>(function.handle), 0);
}

/* Such as `v._M_impl._M_start`, which the user cannot write. */
bool is_librarys_member(tree name)
{
    const gimple *load = SSA_NAME_DEF_STMT(name);
    tree ref = gimple_assign_load_p(load) ? gimple_assign_rhs1(load) : NULL_TREE;
    tree member = ref && TREE_CODE(ref) == COMPONENT_REF ? TREE_OPERAND(ref, 1) : NULL_TREE;
    return member && DECL_IN_SYSTEM_HEADER(member) && DECL_NAME(member) &&
           IDENTIFIER_POINTER(DECL_NAME(member))[0] == '_';
}

source_name name_of(const ir_node *value)
{
    tree variable = value->id ? spelled_variable(gcc_value(value)) : NULL_TREE;
    if (!variable || DECL_IN_SYSTEM_HEADER(variable) || is_librarys_member(gcc_value(value)))
        return {};
    tree scope = decl_function_context(DECL_ORIGIN(variable));
    return {spelling(value, gcc_value(value)), scope ? function_id(DECL_ORIGIN(scope)) : 0};
}

void list_failures(ir_function *function, ir_check_list *failures)
{
    function_view &view = view_of(function->entry);
    /* The guard of a part that was split off has stayed in its caller. */
    if (cgraph_node::get(view.fun->decl)->split_part)
        return;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, view.fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            const failure found = failure_at(gsi_stmt(at));
            ir_check check = {};
            check.kind = found.kind;
            check.form = FORM_UNKNOWN;
            check.is_in_loop = bb_loop_depth(block) > 0;
            if (found.call && !view.is_claim_code(found.call))
                check.node = view.node_of_statement(gsi_stmt(at));
            if (check.node)
                VECTOR_PUSH(ir_arena(function), *failures, check);
        }
    }
}

ir_node *failure_of(const ir_check *check)
{
    const gcall *call = failure_along(gcc_edge(check->failing)).call;
    return view_of(check->node->block).node_of_statement(const_cast<gcall *>(call));
}

/* The next copy of a check in an unrolled loop has the same site too, but follows an access. */
bool continues_check(const ir_node *branch)
{
    basic_block block = gcc_block(branch->block);
    const gimple *before =
        single_pred_p(block) ? gsi_stmt(gsi_last_bb(single_pred(block))) : nullptr;
    if (!before || gimple_code(before) != GIMPLE_COND || !gimple_has_location(before) ||
        gimple_location(before) != site_of_node(branch))
        return false;
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (gimple_vuse(gsi_stmt(at)))
            return false;
    return failure_along(other_edge(single_pred_edge(block))).call;
}

unsigned split_from(const ir_node *call)
{
    tree callee = gimple_call_fndecl(gcc_statement(call));
    const cgraph_node *node = cgraph_node::get(callee);
    return node && node->split_part ? function_id(DECL_ORIGIN(callee)) : 0;
}

ir_block *loop_around(const ir_block *block, unsigned depth)
{
    class loop *inner = gcc_block(block)->loop_father;
    if (!inner || depth >= loop_depth(inner))
        return nullptr;
    basic_block header = superloop_at_depth(inner, depth + 1)->header;
    return header ? view_of(block).block_for(header) : nullptr;
}

void add_address(aff_tree *sum, const ir_node *load, int sign)
{
    aff_tree address;
    poly_widest_int size = 0;
    hash_map<tree, name_expansion *> *expansions = nullptr;
    get_inner_reference_aff(reference_of(load), &address, &size);
    aff_combination_expand(&address, &expansions);
    free_affine_expand_cache(&expansions);
    aff_combination_scale(&address, sign);
    aff_combination_add(sum, &address);
}

bool load_alike(const ir_node *a, const ir_node *b, ir_node *parts[2])
{
    parts[0] = parts[1] = nullptr;
    aff_tree distance;
    aff_combination_const(&distance, sizetype, 0);
    add_address(&distance, a, 1);
    add_address(&distance, b, -1);
    if (distance.rest || maybe_ne(distance.offset, 0) || distance.n != 2)
        return aff_combination_zero_p(&distance);
    if (distance.elts[0].coef != -distance.elts[1].coef)
        return false;
    for (unsigned i = 0; i < 2; i++) {
        tree part = distance.elts[i].val;
        while (CONVERT_EXPR_P(part))
            part = TREE_OPERAND(part, 0);
        if (TREE_CODE(part) != SSA_NAME)
            return false;
        parts[wi::neg_p(distance.elts[i].coef)] = view_of(a->block).node_for(part);
    }
    return parts[0] && parts[1];
}

ir_node *loaded_through(const ir_node *load)
{
    tree base = get_base_address(reference_of(load));
    return base && TREE_CODE(base) == MEM_REF ? view_of(load->block).node_for(TREE_OPERAND(base, 0))
                                              : nullptr;
}

} // namespace

double frequency_of(const_basic_block block)
{
    return block->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double();
}

int64_t count_of(const_basic_block block)
{
    const profile_count measured = block->count.ipa();
    /* Without a profile too, GCC is sure that some functions never run. */
    return profile_info && profile_status_for_fn(cfun) == PROFILE_READ && measured.initialized_p()
               ? measured.to_gcov_type()
               : -1;
}

const ir_source_reader gimple_source = {
    .chain_of = chain_of,
    .site_of = site_of_node,
    .add_callers = add_callers,
    .function_name = function_name_of,
    .name_of = name_of,
    .list_failures = list_failures,
    .failure_of = failure_of,
    .continues_check = continues_check,
    .split_from = split_from,
    .frequency = [](const ir_block *block) { return frequency_of(gcc_block(block)); },
    .count = [](const ir_block *block) { return count_of(gcc_block(block)); },
    .loop_around = loop_around,
    .load_alike = load_alike,
    .loaded_through = loaded_through,
    .writer_of = writer_of,
};
