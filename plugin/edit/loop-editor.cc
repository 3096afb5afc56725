/* Emits a loop's guard, and versions, peels or splits the loop.

   Each edit leaves the SSA form, the dominators and the loop tree up to date for the next, except
   for the virtual operands of a failing block.  Only a copy takes time in proportion to the whole
   function, and the pass limits the number of copies. */
#include "plugin/edit/editor.h"
#include "plugin/edit/versioning.h"
#include "plugin/read/loops.h"
#include "plugin/read/readable.h"

#include "cfghooks.h"
#include "tree-ssa.h"

namespace
{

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
    const right_side test = emit_test(preheader_of(target), step.value, plan->has_overflow_checks);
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
    basic_block meeting = add_junction(loop_preheader_edge(second));
    /* Without a count, GCC would allocate registers as if the guard that follows never ran. */
    meeting->count = preheader_of(first)->count;
    edge skipping =
        add_branch(preheader_of(first), is_nonzero(iterations), meeting, one_in(RARELY));

    edge finished = leave_after(first, iterations, meeting);

    gphi_iterator ours = gsi_start_phis(first->header);
    for (gphi_iterator state = gsi_start_phis(meeting); !gsi_end_p(state);
         gsi_next(&state), gsi_next(&ours)) {
        add_phi_arg(state.phi(), PHI_ARG_DEF_FROM_EDGE(ours.phi(), loop_preheader_edge(first)),
                    skipping, UNKNOWN_LOCATION);
        add_phi_arg(state.phi(), PHI_ARG_DEF_FROM_EDGE(ours.phi(), loop_latch_edge(first)),
                    finished, UNKNOWN_LOCATION);
    }
}

/* Peels the first iteration, and names what the guard wants to know of it. */
void peel(class loop *target, const loop_rewrite *plan)
{
    /* The values leave the peeled copy as the state of the loop does, through PHIs. */
    auto_vec<tree, 8> carriers;
    const guard_step *steps = plan->steps.items, *end = steps + plan->steps.count;
    for (const guard_step *step = steps; step < end; step++) {
        if (step->time == BEFORE_PEELED)
            step->copy->value = repeat_before(target, *step);
        if (step->time != WHILE_PEELED)
            continue;
        tree loaded = gcc_value(step->copy), name = make_ssa_name(TREE_TYPE(loaded));
        gphi *carrier = create_phi_node(name, target->header);
        add_phi_arg(carrier, build_zero_cst(TREE_TYPE(name)), loop_preheader_edge(target),
                    UNKNOWN_LOCATION);
        add_phi_arg(carrier, loaded, loop_latch_edge(target), UNKNOWN_LOCATION);
        carriers.safe_push(name);
    }
    class loop *first = copy_loop(target, false);
    set_header_count(first, preheader_of(first)->count);
    hand_over(first, target, build_one_cst(unsigned_type_node));
    refresh_dominators();
    unsigned next = 0;
    for (const guard_step *step = steps; step < end; step++)
        if (step->time == WHILE_PEELED)
            step->copy->value = PHI_ARG_DEF_FROM_EDGE(SSA_NAME_DEF_STMT(carriers[next++]),
                                                      loop_preheader_edge(target));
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

void emit_guard(const loop_rewrite *plan, basic_block fallback)
{
    class loop *target = gcc_loop(plan->loop);
    unsigned tests = 0;
    for (unsigned i = 0; i < plan->steps.count; i++)
        tests += !plan->steps.items[i].copy;
    for (unsigned i = 0; i < plan->steps.count; i++) {
        const guard_step &step = plan->steps.items[i];
        if (!step.copy)
            add_test(plan, step, fallback, tests);
        else if (step.value)
            step.copy->value = value_before(target, step.value, TREE_TYPE(gcc_value(step.copy)));
        else if (step.time == IN_GUARD)
            step.copy->value = repeat_before(target, step);
    }
}

void rewrite_loop(const loop_rewrite *plan)
{
    /* Assertions of `verify` may be pending on edges, where update_ssa would not see them. */
    if (view_of(plan->loop->header).editor->has_assertions())
        gsi_commit_edge_inserts();
    class loop *target = gcc_loop(plan->loop);
    if (plan->peels)
        peel(target, plan);
    class loop *copy = plan->needs_copy ? copy_loop(target, true) : nullptr;
    /* It keeps its checks, so it cannot be vectorized.  The mark also tells later passes that it
       seldom runs. */
    if (copy && plan->has_overflow_checks)
        copy->dont_vectorize = true;
    basic_block fallback = copy ? split_edge(loop_preheader_edge(copy)) : nullptr;
    if (fallback)
        fallback->count = preheader_of(target)->count.apply_probability(one_in(RARELY));
    split_edge(loop_preheader_edge(target));
    emit_guard(plan, fallback);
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
