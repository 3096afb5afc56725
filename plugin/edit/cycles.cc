#include "plugin/edit/cycles.h"

#include "plugin/read/places.h"

#include "tree-ssa-loop-niter.h"

namespace
{

/* Drops the bounds but keeps the loop's record, for the sake of its `#pragma GCC unroll`. */
void forget_bounds(class loop *unrolled)
{
    free_numbers_of_iterations_estimates(unrolled);
    unrolled->any_upper_bound = unrolled->any_likely_upper_bound = unrolled->any_estimate = false;
    unrolled->finite_p = false;
    unrolled->safelen = 0;
}

/* The bounds of OUTER and of its inner loops count executions of headers that some paths now
   bypass.  A loop whose header IS_COPIED cannot keep its record. */
void forget_loop(class loop *outer, bool is_copied)
{
    auto_vec<class loop *> pending;
    pending.safe_push(outer);
    while (!pending.is_empty()) {
        class loop *next = pending.pop();
        if (next->unroll && !(is_copied && next == outer))
            forget_bounds(next);
        else
            mark_loop_for_removal(next);
        for (class loop *inner = next->inner; inner; inner = inner->next)
            pending.safe_push(inner);
    }
}

/* Sets BB_IRREDUCIBLE_LOOP and EDGE_IRREDUCIBLE_LOOP, which are valid until the next edit. */
void find_irreducible_blocks()
{
    mark_irreducible_loops();
    loops_state_clear(LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
}

/* Copying part of a cycle puts two of its iterations in a row.  If the body is an inlined function
   with `restrict` parameters, GCC would then take two calls of it for one.  Only the `restrict` of
   a function that contains the whole cycle still holds. */
void forget_restrict_in_cycles(const ir_function *function, const vec<basic_block> &originals)
{
    if (cfun->last_clique <= 1)
        return;
    auto_bitmap unrolled;
    for (basic_block block : originals)
        if (is_header(block) || (function->is_irreducible && (block->flags & BB_IRREDUCIBLE_LOOP)))
            bitmap_set_bit(unrolled, block->loop_father->num);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (class loop *around = block->loop_father; around; around = loop_outer(around))
            if (bitmap_bit_p(unrolled, around->num))
                forget_restrict_in(block, around->owned_clique);
}

bool has_pragma_within(const class loop *outer)
{
    for (const class loop *inner = outer->inner; inner; inner = inner->next)
        if (has_pragma_within(inner))
            return true;
    return outer->unroll || outer->safelen || outer->force_vectorize || outer->dont_vectorize;
}

/* The only edge into the loop, or null. */
edge only_entry(const class loop *entered)
{
    edge found = nullptr;
    for (edge way : entered->header->preds) {
        if (flow_bb_inside_loop_p(entered, way->src))
            continue;
        if (found || (way->flags & EDGE_COMPLEX))
            return nullptr;
        found = way;
    }
    return found;
}

/* After the edit, a loop's header may be the only entry to the irreducible region around it.  GCC
   would then take the two for one loop, with the bounds of the inner one.  A loop that would lose a
   pragma gets a new preheader instead, which becomes the outer loop's header. */
void forget_loops_in_irreducible_cycles()
{
    auto_vec<class loop *> exposed;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (edge way : block->preds)
            if (is_header(block) && (way->flags & EDGE_IRREDUCIBLE_LOOP))
                exposed.safe_push(block->loop_father);
    for (class loop *each : exposed) {
        if (edge entry = each->header && has_pragma_within(each) ? only_entry(each) : nullptr)
            split_edge(entry);
        else if (each->header)
            forget_loop(each, false);
    }
}

} // namespace

void forget_restrict_in(basic_block block, unsigned kept_clique)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        gimple *statement = gsi_stmt(at);
        for (unsigned i = 0; gimple_vuse(statement) && i < gimple_num_ops(statement); i++) {
            tree operand = gimple_op(statement, i);
            tree base = operand ? inlined_restrict_base(operand) : NULL_TREE;
            if (base && MR_DEPENDENCE_CLIQUE(base) != kept_clique)
                MR_DEPENDENCE_CLIQUE(base) = MR_DEPENDENCE_BASE(base) = 0;
        }
    }
}

void forget_cycles_before_copying(const ir_function *function, const vec<basic_block> &originals)
{
    if (function->is_irreducible)
        find_irreducible_blocks();
    forget_restrict_in_cycles(function, originals);
    if (function->is_irreducible)
        forget_loops_in_irreducible_cycles();
    for (basic_block block : originals)
        if (is_header(block))
            forget_loop(block->loop_father, true);
}

void forget_cycles_before_removing_edges(const ir_function *function)
{
    if (!function->is_irreducible)
        return;
    find_irreducible_blocks();
    forget_loops_in_irreducible_cycles();
}
