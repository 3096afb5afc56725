#include "plugin/remedies/fences.h"

#include "cfganal.h"
#include "tree-dfa.h"

namespace
{

/* Null unless the current function has fences.  They keep it from being collected. */
tree fence;

/* It touches no memory, so that PRE still reuses loads across it. */
tree declare_fence()
{
    tree callee =
        build_fn_decl("ranger_fence", build_function_type_list(void_type_node, NULL_TREE));
    TREE_READONLY(callee) = true;
    DECL_LOOPING_CONST_OR_PURE_P(callee) = true;
    return callee;
}

bool polls_memory(gimple *statement)
{
    if (!gimple_call_builtin_p(statement, BUILT_IN_NORMAL))
        return gimple_assign_load_p(statement) && gimple_has_volatile_ops(statement);
    const built_in_function code = DECL_FUNCTION_CODE(gimple_call_fndecl(statement));
    return code >= BUILT_IN_ATOMIC_LOAD_N && code <= BUILT_IN_ATOMIC_LOAD_16;
}

bool stores_indirectly(const gimple *statement)
{
    if (!gimple_store_p(statement))
        return false;
    poly_int64 offset;
    tree base = get_addr_base_and_unit_offset(gimple_get_lhs(statement), &offset);
    return !base || !DECL_P(base);
}

/* The loops that store through a pointer or an index, and poll nothing.  Such a loop is not
   waiting, and needs PRE if it is to be vectorized, or threaded as a state machine. */
void find_working_loops(function *fun, bitmap working)
{
    auto_bitmap polling;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            bitmap marks = polls_memory(gsi_stmt(at))        ? bitmap(polling)
                           : stores_indirectly(gsi_stmt(at)) ? working
                                                             : nullptr;
            class loop *home = block->loop_father;
            while (marks && home && bitmap_set_bit(marks, home->num))
                home = loop_outer(home);
        }
    }
    bitmap_and_compl_into(working, polling);
}

bool is_taken_to_end(edge back, bitmap working)
{
    const class loop *cycle = back->dest->loop_father;
    if (cycle->header == back->dest && cycle->latch == back->src &&
        (cycle->finite_p || cycle->any_upper_bound))
        return true;
    return loop_outer(cycle) && bitmap_bit_p(working, cycle->num);
}

void add_fence(basic_block block)
{
    gimple_stmt_iterator last = gsi_last_nondebug_bb(block);
    const bool is_empty = gsi_end_p(last);
    if (!is_empty && is_gimple_call(gsi_stmt(last)) && gimple_has_side_effects(gsi_stmt(last)) &&
        stmt_ends_bb_p(gsi_stmt(last)))
        return;
    fence = fence ? fence : declare_fence();
    gcall *call = gimple_build_call(fence, 0);
    if (!is_empty && stmt_ends_bb_p(gsi_stmt(last))) {
        gsi_insert_before(&last, call, GSI_SAME_STMT);
    } else {
        last = gsi_last_bb(block);
        gsi_insert_after(&last, call, GSI_NEW_STMT);
    }
}

/* The function, by DECL_UID, in which note_waiting_loops last found one. */
unsigned waiting_function = UINT_MAX;

bool may_run_for_ever(basic_block block)
{
    const class loop *cycle = block->loop_father;
    return (block->flags & BB_IRREDUCIBLE_LOOP) || (loop_outer(cycle) && !cycle->any_upper_bound);
}

} // namespace

void note_waiting_loops(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_bb(block);
             may_run_for_ever(block) && !gsi_end_p(at); gsi_next(&at))
            if (polls_memory(gsi_stmt(at)))
                waiting_function = DECL_UID(fun->decl);
}

void close_rtl_pre(void *is_open, void *)
{
    if (cfun && DECL_UID(cfun->decl) == waiting_function && current_pass->name &&
        strcmp(current_pass->name, "rtl pre") == 0)
        *static_cast<bool *>(is_open) = false;
}

void fence_endless_cycles(function *fun)
{
    if (!mark_dfs_back_edges())
        return;
    auto_bitmap working;
    find_working_loops(fun, working);
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        for (edge way : block->succs)
            if ((way->flags & EDGE_DFS_BACK) && !is_taken_to_end(way, working))
                add_fence(block);
}

void remove_fences(function *fun)
{
    if (!fence)
        return;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);) {
            if (is_gimple_call(gsi_stmt(at)) && gimple_call_fndecl(gsi_stmt(at)) == fence)
                gsi_remove(&at, true);
            else
                gsi_next(&at);
        }
    }
    fence = NULL_TREE;
}
