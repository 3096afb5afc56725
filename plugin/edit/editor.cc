#include "plugin/edit/editor.h"

#include "plugin/edit/assertions.h"
#include "plugin/edit/cycles.h"
#include "plugin/edit/emit.h"
#include "plugin/edit/keepers.h"
#include "plugin/edit/publish.h"
#include "plugin/read/checks.h"
#include "plugin/read/operations.h"
#include "plugin/read/readable.h"

#include "gimplify.h"
#include "predict.h"
#include "tree-cfgcleanup.h"
#include "tree-into-ssa.h"
#include "tree-ssa-propagate.h"

namespace
{

/* Whether STATEMENT is or dominates USER.  Never true of a PHI, which reads its arguments on
   edges. */
bool follows(gimple *user, gimple *statement)
{
    if (gimple_code(user) == GIMPLE_PHI)
        return false;
    if (gimple_bb(user) != gimple_bb(statement))
        return dominated_by_p(CDI_DOMINATORS, gimple_bb(user), gimple_bb(statement));
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    while (!gsi_end_p(at) && gsi_stmt(at) != user)
        gsi_next(&at);
    return !gsi_end_p(at);
}

/* A search of a name's uses at each of its tests would take quadratic time. */
bool has_few_uses(tree name)
{
    unsigned left = 256;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (!is_gimple_debug(USE_STMT(use)) && !--left)
            return false;
    return true;
}

bool has_known_target(gimple *statement)
{
    if (const gcond *condition = dyn_cast<gcond *>(statement))
        return gimple_cond_true_p(condition) || gimple_cond_false_p(condition);
    const gswitch *choice = dyn_cast<gswitch *>(statement);
    return choice && TREE_CODE(gimple_switch_index(choice)) == INTEGER_CST;
}

bool is_noreturn_call(gimple *statement)
{
    return is_gimple_call(statement) && gimple_call_noreturn_p(statement);
}

/* Whether the statement does nothing but define its name. */
bool is_removable(function *fun, gimple *definition)
{
    if (gimple_code(definition) == GIMPLE_PHI)
        return true;
    if (gimple_code(definition) == GIMPLE_ASM || gimple_vdef(definition) ||
        gimple_has_side_effects(definition) || stmt_could_throw_p(fun, definition) ||
        stmt_ends_bb_p(definition))
        return false;
    if (is_gimple_call(definition))
        return !is_overflow_check(definition);
    return !gimple_could_trap_p_1(definition, false, false);
}

function_editor &editor_of(const ir_node *node)
{
    return *view_of(node->block).editor;
}

gcond *condition_of(const ir_node *branch)
{
    return as_a<gcond *>(gcc_statement(branch));
}

void assert_on_edge(ir_edge *way, const ir_expr *claim)
{
    const ir_node *last = way->from->last;
    const location_t source = last ? gimple_location(gcc_statement(last)) : UNKNOWN_LOCATION;
    view_of(way->from).editor->assertions().assert_on_edge(gcc_edge(way), claim, source);
}

void refold(ir_node *node, const local_ranges *ranges)
{
    editor_of(node).refold(gcc_statement(node), ranges);
}

void remark(const ir_node *node, const char *text)
{
    if (dump_enabled_p())
        dump_printf_loc(MSG_OPTIMIZED_LOCATIONS, gcc_statement(node), "%s\n", text);
}

} // namespace

const ir_editor gimple_editor = {
    .fold_branch =
        [](ir_node *branch, bool outcome) {
            editor_of(branch).fold_branch(condition_of(branch), outcome);
        },
    .rewrite_branch =
        [](ir_node *branch, const ir_expr *test) {
            editor_of(branch).rewrite_branch(condition_of(branch), test);
        },
    .prune_switch =
        [](ir_node *choice, const interval *keep, bool keep_fallback) {
            editor_of(choice).prune_switch(as_a<gswitch *>(gcc_statement(choice)), keep,
                                           keep_fallback);
        },
    .replace_name = [](ir_node *name,
                       num value) { editor_of(name).replace_name(gcc_value(name), value); },
    .replace_from =
        [](ir_node *user, unsigned index, num value) {
            editor_of(user).replace_name(gcc_value(user->operands[index]), value,
                                         gcc_statement(user));
        },
    .replace_by_address =
        [](ir_edge *way) {
            const ir_node *branch = way->from->branch;
            editor_of(branch).replace_by_address(condition_of(branch), gcc_block(way->to));
        },
    .replace_operand = [](ir_node *user, unsigned index,
                          num value) { editor_of(user).replace_operand(user, index, value); },
    .rewrite = [](ir_node *name, const ir_expr *value) { editor_of(name).rewrite(name, value); },
    .refold = refold,
    .disarm = [](ir_node *call) { editor_of(call).disarm(as_a<gcall *>(gcc_statement(call))); },
    .release = [](ir_node *name) { editor_of(name).release(gcc_value(name)); },
    .allow_early_load = [](ir_node *load) { mark_as_readable(gcc_statement(load)); },
    .shield = shield,
    .make_rare = [](ir_edge *way) { view_of(way->from).editor->make_rare(gcc_edge(way)); },
    .publish = publish_range,
    .publish_result = keeps_result_ranges ? publish_result : nullptr,
    .assert_after =
        [](ir_node *name, const ir_expr *claim) {
            editor_of(name).assertions().assert_after(name, claim);
        },
    .assert_before =
        [](ir_node *user, const ir_expr *claim) {
            editor_of(user).assertions().assert_before(user, claim);
        },
    .assert_on_edge = assert_on_edge,
    .remark = remark,
};

function_editor::function_editor(function_view &view) : view(view)
{
    view.editor = this;
}

function_editor::~function_editor()
{
    delete writer;
    view.editor = nullptr;
}

assertion_writer &function_editor::assertions()
{
    if (!writer)
        writer = new assertion_writer(view.fun);
    return *writer;
}

void function_editor::check_later(tree value)
{
    if (TREE_CODE(value) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(value))
        maybe_dead.safe_push(SSA_NAME_VERSION(value));
}

void function_editor::check_operands_later(gimple *statement)
{
    ssa_op_iter uses;
    use_operand_p use;
    FOR_EACH_PHI_OR_STMT_USE (use, statement, uses, SSA_OP_USE) {
        check_later(USE_FROM_PTR(use));
    }
}

/* STATEMENT is no PHI. */
void function_editor::about_to_change(gimple *statement)
{
    check_operands_later(statement);
    changed.safe_push(statement);
}

void function_editor::fold_branch(gcond *condition, bool outcome)
{
    check_operands_later(condition);
    if (outcome)
        gimple_cond_make_true(condition);
    else
        gimple_cond_make_false(condition);
    update_stmt(condition);
    todo |= TODO_cleanup_cfg;
}

void function_editor::rewrite_branch(gcond *condition, const ir_expr *comparison)
{
    about_to_change(condition);
    emitter out(emitter::FOR_PROGRAM, gimple_location(condition));
    const right_side test = out.all_but_last(comparison, boolean_type_node);
    gimple_stmt_iterator at = gsi_for_stmt(condition);
    gsi_insert_seq_before(&at, out.code, GSI_SAME_STMT);
    gimple_cond_set_condition(condition, test.code, test.operands[0], test.operands[1]);
    update_stmt(condition);
}

void function_editor::prune_switch(gswitch *choice, const interval *keep, bool keep_fallback)
{
    const unsigned case_count = gimple_switch_num_labels(choice) - 1;
    unsigned kept = keep_fallback;
    for (unsigned i = 0; i < case_count; i++) {
        if (num_lt(keep[i].high, keep[i].low))
            continue;
        tree label = gimple_switch_label(choice, i + 1);
        if (CASE_HIGH(label)) {
            tree type = TREE_TYPE(CASE_LOW(label));
            CASE_LOW(label) = num_to_tree(type, keep[i].low);
            CASE_HIGH(label) =
                num_eq(keep[i].low, keep[i].high) ? NULL_TREE : num_to_tree(type, keep[i].high);
        }
        /* A switch must have a default, so the first case that is left becomes that. */
        if (!kept)
            label = build_case_label(NULL_TREE, NULL_TREE, CASE_LABEL(label));
        gimple_switch_set_label(choice, kept++, label);
    }
    gimple_switch_set_num_labels(choice, kept);
    pruned.safe_push(choice);
    todo |= TODO_cleanup_cfg;
}

void function_editor::replace_name(tree name, num value, gimple *after)
{
    /* Deferred until finish(), so as to reach the uses that later edits add. */
    tree constant = num_to_tree(TREE_TYPE(name), value);
    if (may_propagate_copy(name, constant))
        replacements.safe_push({name, constant, after, nullptr});
}

void function_editor::replace_by_address(const gcond *condition, basic_block equal)
{
    tree name = gimple_cond_lhs(condition), address = gimple_cond_rhs(condition);
    /* A `return` must name the pointer to a result that is passed by reference. */
    const bool is_result = SSA_NAME_VAR(name) && TREE_CODE(SSA_NAME_VAR(name)) == RESULT_DECL;
    if (!is_result && may_propagate_copy(name, address) && has_few_uses(name))
        replacements.safe_push({name, address, nullptr, equal});
}

void function_editor::replace_operand(const ir_node *user, unsigned index, num value)
{
    gimple *statement = gcc_statement(user);
    tree name = gcc_value(user->operands[index]);
    tree constant = num_to_tree(TREE_TYPE(name), value);
    if (!may_propagate_copy(name, constant))
        return;
    if (gphi *phi = dyn_cast<gphi *>(statement)) {
        check_later(name);
        SET_PHI_ARG_DEF(phi, index, constant);
        return;
    }
    about_to_change(statement);
    ssa_op_iter uses;
    use_operand_p use;
    FOR_EACH_SSA_USE_OPERAND (use, statement, uses, SSA_OP_USE)
        if (USE_FROM_PTR(use) == name)
            SET_USE(use, constant);
    update_stmt(statement);
}

void function_editor::rewrite(ir_node *name, const ir_expr *value)
{
    gimple *old = gcc_statement(name);
    tree result = gcc_value(name);
    check_operands_later(old);
    emitter out(emitter::FOR_PROGRAM, gimple_location(old));
    const right_side step = out.all_but_last(value, TREE_TYPE(result));
    gimple_stmt_iterator at = gsi_for_stmt(old);
    gsi_insert_seq_before(&at, out.code, GSI_SAME_STMT);
    if (is_gimple_call(old))
        gsi_replace(&at, gimple_build_assign(result, build_zero_cst(TREE_TYPE(result))), false);
    gimple_assign_set_rhs_with_ops(&at, step.code, step.operands[0], step.operands[1],
                                   step.operands[2]);
    update_stmt(gsi_stmt(at));
    changed.safe_push(gsi_stmt(at));
    name->statement = gsi_stmt(at);
}

void function_editor::refold(gimple *statement, const local_ranges *ranges)
{
    refoldings.safe_push({statement, ranges});
}

void function_editor::disarm(gcall *check)
{
    if (gimple_call_internal_p(check)) {
        unwanted.safe_push(check);
        return;
    }
    /* GCC folds a fortified call to the plain function if the object's size is -1. */
    about_to_change(check);
    gimple_call_set_arg(check, fortified_arguments(check).size, build_all_ones_cst(size_type_node));
    update_stmt(check);
}

void function_editor::make_rare(edge way)
{
    way->probability = profile_probability::very_unlikely();
    other_edge(way)->probability = way->probability.invert();
    has_new_probabilities = true;
}

void function_editor::release(tree name)
{
    list_keepers(name, &unwanted);
}

void function_editor::substitute(const replacement &change)
{
    check_later(change.name);
    imm_use_iterator users;
    gimple *user;
    FOR_EACH_IMM_USE_STMT (user, users, change.name) {
        if (is_keeper(user) || (change.after && !follows(user, change.after)) ||
            (change.region && !dominated_by_p(CDI_DOMINATORS, gimple_bb(user), change.region)))
            continue;
        if (gimple_code(user) != GIMPLE_PHI && !is_gimple_debug(user))
            changed.safe_push(user);
        use_operand_p use;
        FOR_EACH_IMM_USE_ON_STMT (use, users)
            SET_USE(use, unshare_expr(change.constant));
        update_stmt(user);
    }
}

void function_editor::fold(gimple *statement)
{
    basic_block block = gimple_bb(statement);
    if (gimple_assign_single_p(statement) && gimple_assign_rhs_code(statement) == ADDR_EXPR)
        recompute_tree_invariant_for_addr_expr(gimple_assign_rhs1(statement));
    const bool could_jump = is_gimple_call(statement) && stmt_can_make_abnormal_goto(statement);
    const bool was_noreturn = is_noreturn_call(statement);
    check_operands_later(statement);

    gimple_stmt_iterator at = gsi_for_stmt(statement);
    fold_stmt(&at, follow_single_use_edges);
    gimple *folded = gsi_stmt(at);
    update_stmt(folded);

    if (maybe_clean_or_replace_eh_stmt(statement, folded))
        bitmap_set_bit(lost_throw, block->index);
    if (could_jump && !stmt_can_make_abnormal_goto(folded))
        bitmap_set_bit(lost_jump, block->index);
    if (!was_noreturn && is_noreturn_call(folded))
        now_noreturn.safe_push(folded);
    if (has_known_target(folded))
        todo |= TODO_cleanup_cfg;
}

void function_editor::remove_dead_definitions()
{
    while (!maybe_dead.is_empty()) {
        tree name = (*SSANAMES(view.fun))[maybe_dead.pop()];
        if (!name || !has_zero_uses(name))
            continue;
        gimple *definition = SSA_NAME_DEF_STMT(name);
        if (!gimple_bb(definition) || !is_removable(view.fun, definition))
            continue;
        check_operands_later(definition);
        gimple_stmt_iterator at = gsi_for_stmt(definition);
        if (gimple_code(definition) == GIMPLE_PHI) {
            remove_phi_node(&at, true);
        } else {
            gsi_remove(&at, true);
            release_defs(definition);
        }
    }
}

void function_editor::remove_unused_edges(gswitch *choice)
{
    auto_bitmap targets;
    for (unsigned i = 0; i < gimple_switch_num_labels(choice); i++)
        bitmap_set_bit(targets, gimple_switch_label_bb(view.fun, choice, i)->index);
    basic_block block = gimple_bb(choice);
    /* Removing an edge moves the last one into its place. */
    for (unsigned i = EDGE_COUNT(block->succs); i-- > 0;) {
        if (bitmap_bit_p(targets, EDGE_SUCC(block, i)->dest->index))
            continue;
        free_dominance_info(view.fun, CDI_DOMINATORS);
        loops_state_set(view.fun, LOOPS_NEED_FIXUP);
        remove_edge(EDGE_SUCC(block, i));
    }
}

void function_editor::repair_control_flow()
{
    /* The edges of a folded branch are left to GCC's CFG cleanup, which updates the loops. */
    if (!pruned.is_empty() || !bitmap_empty_p(lost_throw) || !bitmap_empty_p(lost_jump) ||
        !now_noreturn.is_empty())
        forget_cycles_before_removing_edges(&view.ir);
    for (gswitch *choice : pruned)
        remove_unused_edges(choice);
    if (!bitmap_empty_p(lost_throw) && gimple_purge_all_dead_eh_edges(lost_throw))
        todo |= TODO_cleanup_cfg;
    if (!bitmap_empty_p(lost_jump) && gimple_purge_all_dead_abnormal_call_edges(lost_jump))
        todo |= TODO_cleanup_cfg;
    for (gimple *call : now_noreturn) {
        if (gimple_bb(call))
            fixup_noreturn_call(call);
        todo |= TODO_cleanup_cfg;
    }
}

unsigned function_editor::finish()
{
    if (has_new_probabilities)
        rebuild_frequencies();
    for (gimple *statement : unwanted) {
        check_operands_later(statement);
        gimple_stmt_iterator at = gsi_for_stmt(statement);
        unlink_stmt_vdef(statement);
        gsi_remove(&at, true);
        release_defs(statement);
    }
    for (const replacement &change : replacements)
        substitute(change);
    /* A statement that folding or an edit has replaced is in no block. */
    for (const refolding &each : refoldings) {
        if (gimple_bb(each.statement)) {
            const lent_ranges loan(each.ranges);
            fold(each.statement);
        }
    }
    for (gimple *statement : changed)
        if (gimple_bb(statement))
            fold(statement);
    remove_dead_definitions();
    repair_control_flow();
    if (renames_memory)
        mark_virtual_operands_for_renaming(view.fun);
    const bool needs_renaming = need_ssa_update_p(view.fun);
    if (writer)
        todo |= writer->finish();
    /* GCC accepts only one TODO_update_ssa flag. */
    return needs_renaming ? (todo & ~TODO_update_ssa_any) | TODO_update_ssa : todo;
}
