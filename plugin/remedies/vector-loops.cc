#include "plugin/remedies/vector-loops.h"

#include "plugin/edit/cycles.h"
#include "plugin/remedies/arms.h"

#include "cfghooks.h"

namespace
{

/* The text of a volatile `asm`, which GCC threads no jump through. */
const char fence_text[] = "# ranger_fence";

/* The PHI of its loop's header that BLOCK tests, or null. */
tree tested_counter(basic_block block)
{
    const gcond *test = test_of(block);
    for (unsigned i = 0; test && i < 2; i++) {
        tree operand = gimple_op(test, i);
        if (TREE_CODE(operand) == SSA_NAME && is_a<gphi *>(SSA_NAME_DEF_STMT(operand)) &&
            gimple_bb(SSA_NAME_DEF_STMT(operand)) == block->loop_father->header)
            return operand;
    }
    return NULL_TREE;
}

/* The comparison with an integer constant that STATEMENT chooses by, or null. */
tree comparison_in_choice(const gimple *statement)
{
    if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != COND_EXPR)
        return NULL_TREE;
    tree test = gimple_assign_rhs1(statement);
    return COMPARISON_CLASS_P(test) && TREE_CODE(TREE_OPERAND(test, 1)) == INTEGER_CST ? test
                                                                                       : NULL_TREE;
}

void align_choices_in(basic_block block)
{
    /* For each constant, a bit for each way in which it has been compared. */
    hash_map<tree, unsigned> ways;
    const auto bit = [](tree_code code) { return 1U << (code - LT_EXPR); };
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        gimple *choice = gsi_stmt(at);
        tree test = comparison_in_choice(choice);
        if (!test)
            continue;
        unsigned &seen = ways.get_or_insert(TREE_OPERAND(test, 1));
        const tree_code inverse = invert_tree_comparison(TREE_CODE(test), false);
        if (!(seen & bit(inverse))) {
            seen |= bit(TREE_CODE(test));
            continue;
        }
        tree if_true = gimple_assign_rhs2(choice), if_false = gimple_assign_rhs3(choice);
        gimple_assign_set_rhs1(
            choice, build2(inverse, TREE_TYPE(test), TREE_OPERAND(test, 0), TREE_OPERAND(test, 1)));
        gimple_assign_set_rhs2(choice, if_false);
        gimple_assign_set_rhs3(choice, if_true);
        update_stmt(choice);
    }
}

} // namespace

void keep_exits_apart(function *fun)
{
    for_each_arm(fun, [](edge arm, edge bypass) {
        if (!flag_tree_loop_vectorize || !is_header(arm->src) || arm->src->loop_father->inner ||
            !loop_exit_edge_p(arm->src->loop_father, bypass) || !single_pred_p(arm->dest))
            return;
        /* Two limits on one counter become a minimum, which leaves a loop that can be counted. */
        tree first = tested_counter(arm->src), second = tested_counter(arm->dest);
        if (first && second && first != second)
            split_edge(arm);
    });
}

void fence_outer_headers(function *fun)
{
    const bool follows_vectorizer = fun->curr_properties & PROP_gimple_lvec;
    if (!flag_tree_loop_vectorize || follows_vectorizer)
        return;
    for_each_arm(fun, [](edge arm, edge) {
        basic_block next = past_empty_block(arm->dest);
        if (!is_header(arm->src) || !is_header(next) || next->loop_father->inner ||
            loop_outer(next->loop_father) != arm->src->loop_father)
            return;
        gasm *fence = gimple_build_asm_vec(fence_text, nullptr, nullptr, nullptr, nullptr);
        gimple_asm_set_volatile(fence, true);
        gimple_stmt_iterator start = gsi_after_labels(arm->src);
        gsi_insert_before(&start, fence, GSI_SAME_STMT);
    });
}

void unfence_outer_headers(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);) {
            const gasm *statement = dyn_cast<gasm *>(gsi_stmt(at));
            if (statement && strcmp(gimple_asm_string(statement), fence_text) == 0)
                gsi_remove(&at, true);
            else
                gsi_next(&at);
        }
    }
}

void align_choices(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        if (is_header(block) && !block->loop_father->inner)
            align_choices_in(block);
}
