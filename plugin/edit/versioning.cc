#include "plugin/edit/versioning.h"

#include "plugin/read/survey.h"

#include "cfghooks.h"
#include "cfgloopmanip.h"
#include "tree-dfa.h"
#include "tree-into-ssa.h"

namespace
{

template <typename Test> void silence(basic_block block, Test applies)
{
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at))
        if (applies(gsi_stmt(at)))
            gimple_set_no_warning(gsi_stmt(at), true);
}

template <typename Test> void silence(class loop *target, Test applies)
{
    basic_block *body = get_loop_body(target);
    for (unsigned i = 0; i < target->num_nodes; i++) {
        body[i]->loop_father->warned_aggressive_loop_optimizations = true;
        silence(body[i], applies);
    }
    free(body);
}

bool stores_at_variable_index(gimple *statement)
{
    poly_int64 offset;
    return gimple_store_p(statement) && is_gimple_assign(statement) &&
           !get_addr_base_and_unit_offset(gimple_assign_lhs(statement), &offset);
}

} // namespace

void silence_copy(basic_block copy)
{
    silence(copy, [](gimple *) { return true; });
}

profile_probability one_in(unsigned count)
{
    return profile_probability::guessed_always().apply_scale(1, count);
}

void append(basic_block block, gimple_seq code)
{
    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, code, GSI_CONTINUE_LINKING);
}

class loop *copy_loop(class loop *original, bool is_first)
{
    const profile_probability rare = one_in(RARELY);
    const profile_probability taken =
        is_first ? profile_probability::always() : profile_probability::never();
    initialize_original_copy_tables();
    class loop *copy = loop_version(original, is_first ? boolean_true_node : boolean_false_node,
                                    nullptr, taken, taken.invert(), rare.invert(), rare, true);
    free_original_copy_tables();
    if (!copy)
        internal_error("ranger: cannot copy a loop");
    update_ssa(TODO_update_ssa);
    /* GCC knows that the guard is false in the copy, and would warn about code that drew no warning
       before. */
    silence(copy, [](gimple *) { return true; });
    /* If GCC derives no bound from the guard, it may unroll the fast version past the end of a
       short array, and warn about those stores. */
    silence(original, stores_at_variable_index);
    return copy;
}

edge add_branch(basic_block block, const right_side &test, basic_block target,
                profile_probability failing)
{
    split_edge(single_succ_edge(block));
    edge onwards = single_succ_edge(block);
    append(block,
           gimple_build_cond(test.code, test.operands[0], test.operands[1], NULL_TREE, NULL_TREE));
    onwards->flags = (onwards->flags & ~EDGE_FALLTHRU) | EDGE_TRUE_VALUE;
    onwards->probability = failing.invert();
    edge away = make_edge(block, target, EDGE_FALSE_VALUE);
    away->probability = failing;
    return away;
}

basic_block add_junction(edge way)
{
    basic_block junction = split_edge(way);
    edge onwards = single_succ_edge(junction);
    for (gphi_iterator at = gsi_start_phis(onwards->dest); !gsi_end_p(at); gsi_next(&at)) {
        use_operand_p value = PHI_ARG_DEF_PTR_FROM_EDGE(at.phi(), onwards);
        gphi *merged = create_phi_node(copy_ssa_name(gimple_phi_result(at.phi())), junction);
        add_phi_arg(merged, USE_FROM_PTR(value), single_pred_edge(junction), UNKNOWN_LOCATION);
        SET_USE(value, gimple_phi_result(merged));
    }
    return junction;
}

right_side is_nonzero(tree value)
{
    return {NE_EXPR, boolean_type_node, {value, build_zero_cst(TREE_TYPE(value))}};
}

basic_block preheader_of(class loop *target)
{
    return loop_preheader_edge(target)->src;
}

tree value_before(class loop *target, const ir_expr *value, tree type)
{
    emitter out(emitter::FOR_CLAIM, UNKNOWN_LOCATION);
    tree result = out.value(value, type);
    append(preheader_of(target), out.code);
    return result;
}

edge leave_after(class loop *target, tree iterations, basic_block destination)
{
    tree type = TREE_TYPE(iterations), left = make_ssa_name(type), next = make_ssa_name(type);
    append(target->latch, gimple_build_assign(next, PLUS_EXPR, left, build_all_ones_cst(type)));
    edge finished = add_branch(target->latch, is_nonzero(next), destination, one_in(RARELY));
    gphi *counter = create_phi_node(left, target->header);
    add_phi_arg(counter, iterations, loop_preheader_edge(target), UNKNOWN_LOCATION);
    add_phi_arg(counter, next, loop_latch_edge(target), UNKNOWN_LOCATION);
    return finished;
}

void set_header_count(class loop *target, profile_count count)
{
    basic_block *body = get_loop_body(target);
    if (target->header->count.nonzero_p())
        scale_bbs_frequencies_profile_count(body, target->num_nodes, count, target->header->count);
    free(body);
}

void refresh_dominators()
{
    free_dominance_info(CDI_DOMINATORS);
    calculate_dominance_info(CDI_DOMINATORS);
}

right_side emit_test(basic_block block, const ir_expr *condition, bool is_hidden)
{
    emitter out(emitter::FOR_CLAIM, UNKNOWN_LOCATION);
    /* GCC would drop a test that only an overflow can fail.  A transaction may hold no `asm`. */
    out.disguises_inputs = flags_check_only_bounds() && !flag_tm;
    right_side test = out.all_but_last(condition, boolean_type_node);
    if (TREE_CODE_CLASS(test.code) != tcc_comparison)
        test = is_nonzero(out.assign(test));
    tree &variable = test.operands[TREE_CODE(test.operands[0]) != SSA_NAME];
    if (is_hidden && TREE_CODE(variable) == SSA_NAME)
        variable = out.disguise(variable);
    append(block, out.code);
    return test;
}
