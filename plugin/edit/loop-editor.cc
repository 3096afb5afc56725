/* Emits a loop's guard, and versions, peels or splits the loop.

   Each edit leaves the SSA form, the dominators and the loop tree up to date for the next, except
   for the virtual operands of a failing block.  Only a copy takes time in proportion to the whole
   function, and the pass limits the number of copies. */
#include "plugin/edit/editor.h"
#include "plugin/edit/emit.h"
#include "plugin/read/loops.h"
#include "plugin/read/readable.h"

#include "cfghooks.h"
#include "cfgloopmanip.h"
#include "tree-dfa.h"
#include "tree-into-ssa.h"
#include "tree-ssa-loop-manip.h"
#include "tree-ssa.h"

namespace
{

/* For the profile: a guard fails once in this many entries, and a border gets the same share. */
const int RARELY = 64;

profile_probability one_in(unsigned count)
{
    return profile_probability::guessed_always().apply_scale(1, count);
}

void append(basic_block block, gimple_seq code)
{
    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, code, GSI_CONTINUE_LINKING);
}

template <typename Test> void silence(class loop *target, Test applies)
{
    basic_block *body = get_loop_body(target);
    for (unsigned i = 0; i < target->num_nodes; i++) {
        body[i]->loop_father->warned_aggressive_loop_optimizations = true;
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(body[i]); !gsi_end_p(at);
             gsi_next_nondebug(&at))
            if (applies(gsi_stmt(at)))
                gimple_set_no_warning(gsi_stmt(at), true);
    }
    free(body);
}

bool stores_at_variable_index(gimple *statement)
{
    poly_int64 offset;
    return gimple_store_p(statement) && is_gimple_assign(statement) &&
           !get_addr_base_and_unit_offset(gimple_assign_lhs(statement), &offset);
}

/* Versions ORIGINAL under a constant condition, which selects the original if IS_FIRST, and
   otherwise the copy.  Returns the copy. */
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

/* Ends BLOCK, which has one successor, with a test.  Returns the edge to TARGET that is taken if
   the test fails. */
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

tree replace_input(tree *part, int *, void *data)
{
    const guard_step *step = static_cast<const guard_step *>(data);
    for (unsigned i = 0; i < step->inputs.count; i++) {
        if (*part == gcc_value(step->inputs.names[i]) && TREE_CODE(*part) == SSA_NAME) {
            *part = gcc_value(step->replacements.names[i]);
            break;
        }
    }
    return NULL_TREE;
}

tree repeat_before(class loop *target, const guard_step &step)
{
    gimple *repeat = gimple_copy(SSA_NAME_DEF_STMT(gcc_value(step.copy)));
    for (unsigned i = 1; i < gimple_num_ops(repeat); i++)
        walk_tree(gimple_op_ptr(repeat, i), replace_input, const_cast<guard_step *>(&step),
                  nullptr);
    tree result = make_ssa_name(TREE_TYPE(gcc_value(step.copy)));
    gimple_set_lhs(repeat, result);
    gphi *memory = get_virtual_phi(target->header);
    if (memory && gimple_vuse(repeat))
        gimple_set_vuse(repeat, PHI_ARG_DEF_FROM_EDGE(memory, loop_preheader_edge(target)));
    /* GCC may then hoist it out of an outer loop too. */
    if (gimple_vuse(repeat) && can_load_early(step.copy))
        mark_as_readable(repeat);
    gimple_set_no_warning(repeat, true);
    append(preheader_of(target), repeat);
    return result;
}

/* Makes ADDED a second edge into ORIGINAL's failing block, which uses no value of the loop except
   in debug statements. */
void join_failure(edge added, edge original)
{
    for (gphi_iterator at = gsi_start_phis(added->dest); !gsi_end_p(at); gsi_next(&at))
        add_phi_arg(at.phi(), PHI_ARG_DEF_FROM_EDGE(at.phi(), original), added, UNKNOWN_LOCATION);
    for (gimple_stmt_iterator at = gsi_start_bb(added->dest); !gsi_end_p(at); gsi_next(&at)) {
        if (gimple_debug_bind_p(gsi_stmt(at))) {
            gimple_debug_bind_reset_value(gsi_stmt(at));
            update_stmt(gsi_stmt(at));
        }
    }
    basic_block above = get_immediate_dominator(CDI_DOMINATORS, added->dest);
    set_immediate_dominator(CDI_DOMINATORS, added->dest,
                            nearest_common_dominator(CDI_DOMINATORS, above, added->src));
}

void add_test(const loop_rewrite *plan, const guard_step &step, basic_block fallback,
              unsigned tests)
{
    class loop *target = gcc_loop(plan->loop);
    emitter out(emitter::FOR_CLAIM, UNKNOWN_LOCATION);
    right_side test = out.all_but_last(step.value, boolean_type_node);
    if (TREE_CODE_CLASS(test.code) != tcc_comparison)
        test = is_nonzero(out.assign(test));
    tree &variable = test.operands[TREE_CODE(test.operands[0]) != SSA_NAME];
    if (plan->has_overflow_checks && TREE_CODE(variable) == SSA_NAME)
        variable = out.disguise(variable);
    append(preheader_of(target), out.code);
    if (!step.failing) {
        add_branch(preheader_of(target), test, fallback, one_in(RARELY * tests));
        return;
    }
    edge original = gcc_edge(step.failing);
    join_failure(add_branch(preheader_of(target), test, original->dest, original->probability),
                 original);
    view_of(plan->loop->header).editor->rename_memory();
}

/* Makes FIRST run ITERATIONS whole iterations, unless it exits, and SECOND continue from there. */
void hand_over(class loop *first, class loop *second, tree iterations)
{
    basic_block meeting = split_edge(loop_preheader_edge(second));
    edge direct = single_pred_edge(meeting);
    edge skipping =
        add_branch(preheader_of(first), is_nonzero(iterations), meeting, one_in(RARELY));

    tree type = TREE_TYPE(iterations), left = make_ssa_name(type), next = make_ssa_name(type);
    append(first->latch, gimple_build_assign(next, PLUS_EXPR, left, build_all_ones_cst(type)));
    edge finished = add_branch(first->latch, is_nonzero(next), meeting, one_in(RARELY));

    gphi_iterator ours = gsi_start_phis(first->header);
    for (gphi_iterator theirs = gsi_start_phis(second->header); !gsi_end_p(theirs);
         gsi_next(&theirs), gsi_next(&ours)) {
        use_operand_p start = PHI_ARG_DEF_PTR_FROM_EDGE(theirs.phi(), loop_preheader_edge(second));
        gphi *state = create_phi_node(copy_ssa_name(gimple_phi_result(theirs.phi())), meeting);
        add_phi_arg(state, USE_FROM_PTR(start), direct, UNKNOWN_LOCATION);
        add_phi_arg(state, PHI_ARG_DEF_FROM_EDGE(ours.phi(), loop_preheader_edge(first)), skipping,
                    UNKNOWN_LOCATION);
        add_phi_arg(state, PHI_ARG_DEF_FROM_EDGE(ours.phi(), loop_latch_edge(first)), finished,
                    UNKNOWN_LOCATION);
        SET_USE(start, gimple_phi_result(state));
    }
    gphi *counter = create_phi_node(left, first->header);
    add_phi_arg(counter, iterations, loop_preheader_edge(first), UNKNOWN_LOCATION);
    add_phi_arg(counter, next, loop_latch_edge(first), UNKNOWN_LOCATION);
}

void refresh_dominators()
{
    free_dominance_info(CDI_DOMINATORS);
    calculate_dominance_info(CDI_DOMINATORS);
}

void split(class loop *middle, class loop *last, const loop_rewrite *plan)
{
    tree word = long_long_unsigned_type_node;
    tree iterations = value_before(middle, plan->iterations, word);
    if (plan->iterations_before) {
        tree early_iterations = value_before(middle, plan->iterations_before, word);
        refresh_dominators();
        hand_over(copy_loop(middle, false), middle, early_iterations);
    }
    hand_over(middle, last, iterations);
}

} // namespace

void rewrite_loop(const loop_rewrite *plan)
{
    /* Assertions of `verify` may be pending on edges, where update_ssa would not see them. */
    if (view_of(plan->loop->header).editor->has_assertions())
        gsi_commit_edge_inserts();
    class loop *target = gcc_loop(plan->loop);
    if (plan->peels) {
        hand_over(copy_loop(target, false), target, build_one_cst(unsigned_type_node));
        refresh_dominators();
    }
    class loop *copy = plan->needs_copy ? copy_loop(target, true) : nullptr;
    basic_block fallback = copy ? split_edge(loop_preheader_edge(copy)) : nullptr;
    split_edge(loop_preheader_edge(target));
    unsigned tests = 0;
    for (unsigned i = 0; i < plan->steps.count; i++)
        tests += !plan->steps.items[i].copy;
    for (unsigned i = 0; i < plan->steps.count; i++) {
        const guard_step &step = plan->steps.items[i];
        if (!step.copy)
            add_test(plan, step, fallback, tests);
        else if (step.value)
            step.copy->value = value_before(target, step.value, TREE_TYPE(gcc_value(step.copy)));
        else
            step.copy->value = repeat_before(target, step);
    }
    if (plan->iterations)
        split(target, copy, plan);
    if (copy)
        refresh_dominators();
    view_of(plan->loop->header).editor->require(TODO_cleanup_cfg);
}

void set_exit_value(const ir_edge *exit, const ir_node *name, const ir_expr *value)
{
    basic_block landing = split_edge(gcc_edge(exit));
    emitter out(emitter::FOR_PROGRAM, UNKNOWN_LOCATION);
    tree result = out.value(value, TREE_TYPE(gcc_value(name)));
    append(landing, out.code);
    imm_use_iterator users;
    gimple *user;
    FOR_EACH_IMM_USE_STMT (user, users, gcc_value(name)) {
        gphi *phi = dyn_cast<gphi *>(user);
        use_operand_p use;
        FOR_EACH_IMM_USE_ON_STMT (use, users) {
            basic_block place =
                phi ? gimple_phi_arg_edge(phi, PHI_ARG_INDEX_FROM_USE(use))->src : gimple_bb(user);
            if (TREE_CODE(result) == SSA_NAME && dominated_by_p(CDI_DOMINATORS, place, landing))
                SET_USE(use, result);
        }
        update_stmt(user);
    }
    view_of(name->block).editor->require(TODO_cleanup_cfg);
}
