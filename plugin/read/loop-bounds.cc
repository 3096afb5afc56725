#include "plugin/read/loop-bounds.h"

#include "plugin/read/failures.h"
#include "plugin/read/survey.h"

namespace
{

/* The most operations between a check and the values that it tests. */
enum { MAX_DEPTH = 3 };

/* Whether VALUE comes from outside the function, and nothing else has used it before the check that
   ends BLOCK.  No trip count says anything about such a value. */
bool is_fresh(tree value, basic_block block, unsigned depth)
{
    if (TREE_CODE(value) != SSA_NAME)
        return CONSTANT_CLASS_P(value);
    const gimple *definition = SSA_NAME_DEF_STMT(value);
    if (gimple_bb(definition) != block && !has_single_use(value))
        return false;
    if (SSA_NAME_IS_DEFAULT_DEF(value))
        return true;
    if (is_gimple_call(definition)) {
        tree callee = gimple_call_fndecl(definition);
        return callee && DECL_EXTERNAL(callee) && !DECL_INITIAL(callee) &&
               gimple_vdef(definition) && (!fndecl_built_in_p(callee) || DECL_IS_MALLOC(callee));
    }
    if (!depth || !is_gimple_assign(definition))
        return false;
    for (unsigned i = 1; i < gimple_num_ops(definition); i++)
        if (!is_fresh(gimple_op(definition, i), block, depth - 1))
            return false;
    return true;
}

/* Whether BLOCK ends in a check that a trip count could decide, or lead around. */
bool has_exposed_check(const function_view &view, basic_block block)
{
    const gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
    if (!test || view.is_claim_code(test) ||
        !(failure_along(EDGE_SUCC(block, 0)).call || failure_along(EDGE_SUCC(block, 1)).call))
        return false;
    basic_block end = EXIT_BLOCK_PTR_FOR_FN(view.fun);
    return !single_pred_p(end) || !dominated_by_p(CDI_DOMINATORS, single_pred(end), block) ||
           !is_fresh(gimple_cond_lhs(test), block, MAX_DEPTH) ||
           !is_fresh(gimple_cond_rhs(test), block, MAX_DEPTH);
}

void find_blocks_before_checks(function_view &view)
{
    view.precedes_check.safe_grow_cleared(last_basic_block_for_fn(view.fun));
    auto_vec<basic_block> pending;
    const auto mark = [&](basic_block found) {
        if (!view.precedes_check[found->index])
            pending.safe_push(found);
        view.precedes_check[found->index] = true;
    };
    basic_block block;
    FOR_EACH_BB_FN (block, view.fun)
        if (has_exposed_check(view, block))
            mark(block);
    while (!pending.is_empty())
        for (edge way : pending.pop()->preds)
            mark(way->src);
}

/* Facts flow only forwards, so a bound cannot affect a check that its loop does not lead to. */
bool trusts_bound(function_view &view, basic_block header)
{
    if (view.is_never_edited || view.serves_other_functions || flag_trapv || active_sanitizers())
        return false;
    if (view.precedes_check.is_empty())
        find_blocks_before_checks(view);
    return unsigned(header->index) < view.precedes_check.length() &&
           !view.precedes_check[header->index];
}

/* Whether GCC has worked out the loop's trip count, and counts that down, although the recorded
   bound is lower.  The bound then comes from a fault, of which GCC has yet to warn. */
bool outlasts_bound(const class loop *source, HOST_WIDE_INT bound)
{
    for (gphi_iterator at = gsi_start_phis(source->header); !gsi_end_p(at); gsi_next(&at)) {
        gphi *phi = at.phi();
        tree name = SSA_NAME_IDENTIFIER(gimple_phi_result(phi));
        if (!name || !id_equal(name, "ivtmp"))
            continue;
        for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
            if (tree_fits_shwi_p(gimple_phi_arg_def(phi, i)) &&
                tree_to_shwi(gimple_phi_arg_def(phi, i)) - 1 > bound)
                return true;
    }
    return false;
}

} // namespace

num latch_bound(const ir_block *header)
{
    const class loop *source = gcc_block(header)->loop_father;
    if (!source || source->header != gcc_block(header) || !source->latch ||
        !source->any_upper_bound || !wi::fits_shwi_p(source->nb_iterations_upper_bound) ||
        loops_state_satisfies_p(LOOPS_NEED_FIXUP) || !trusts_bound(view_of(header), source->header))
        return -1;
    const HOST_WIDE_INT bound = source->nb_iterations_upper_bound.to_shwi();
    return outlasts_bound(source, bound) ? -1 : bound;
}
