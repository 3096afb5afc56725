/* Copies a guarded region, and adds the tests that lead from the original into the copy. */
#include "plugin/edit/editor.h"
#include "plugin/edit/keepers.h"
#include "plugin/edit/versioning.h"
#include "plugin/values/host.h"

#include "cfghooks.h"
#include "tree-into-ssa.h"

namespace
{

/* Ends STATEMENT's block before it.  Returns the block that the rest goes to. */
basic_block split_before(gimple *statement)
{
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_prev(&at);
    basic_block block = gimple_bb(statement);
    return (gsi_end_p(at) ? split_block_after_labels(block) : split_block(block, gsi_stmt(at)))
        ->dest;
}

/* The keeper has to be copied with its check. */
void split_after(gimple *statement)
{
    gimple_stmt_iterator next = gsi_for_stmt(statement);
    for (gsi_next_nondebug(&next); !gsi_end_p(next) && is_keeper(gsi_stmt(next));
         gsi_next_nondebug(&next))
        statement = gsi_stmt(next);
    split_block(gimple_bb(statement), statement);
}

} // namespace

void guard_region(const guarded_region *region)
{
    function_view &view = view_of(region->blocks.items[0].block);
    auto_vec<basic_block, 32> originals, resumptions;
    for (unsigned i = 0; i < region->blocks.count; i++) {
        const region_block &each = region->blocks.items[i];
        if (each.last)
            split_after(gcc_statement(each.last));
        if (i)
            originals.safe_push(gcc_block(each.block));
    }
    for (unsigned i = 0; i < region->exits.count; i++)
        resumptions.safe_push(split_before(gcc_statement(region->exits.items[i].before)));
    originals.safe_splice(resumptions);

    /* The copies are not reachable yet. */
    free_dominance_info(CDI_DOMINATORS);
    auto_vec<basic_block, 32> copies;
    copies.safe_grow(originals.length());
    initialize_original_copy_tables();
    class loop *home = originals[0]->loop_father;
    set_loop_copy(home, home);
    copy_bbs(originals.address(), originals.length(), copies.address(), nullptr, 0, nullptr, home,
             EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb, false);
    add_phi_args_after_copy(copies.address(), copies.length(), nullptr);
    const profile_probability rare = one_in(RARELY);
    scale_bbs_frequencies(copies.address(), copies.length(), rare);
    scale_bbs_frequencies(originals.address(), originals.length(), rare.invert());
    for (basic_block copy : copies)
        silence_copy(copy);
    for (unsigned i = 0; i < region->exits.count; i++) {
        basic_block before = split_edge(single_pred_edge(resumptions[i]));
        add_branch(before,
                   emit_test(before, region->exits.items[i].condition, view.ir.has_overflow_checks),
                   get_bb_copy(resumptions[i]), one_in(RARELY * region->exits.count));
    }
    free_original_copy_tables();
    update_ssa(TODO_update_ssa);
    view.editor->require(TODO_cleanup_cfg);
}
