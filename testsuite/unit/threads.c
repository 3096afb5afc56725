/* A host for the threader that edits nothing: it replays the runs on the plan. */
#include "ir/order.h"
#include "passes/thread/thread.h"
#include "testsuite/unit/check.h"
#include "testsuite/unit/paths.h"

#include <math.h>

/* The view's witness comes first, so that a callback finds this from any block. */
typedef struct rehearsal {
    witness w;
    pass_stage stage;
    /* Every block whose id is a multiple of this refuses to be copied. */
    unsigned uncopyable;
    bool is_thread_run;
} rehearsal;

static rehearsal *rehearsal_of(const ir_function *view)
{
    return (rehearsal *)((char *)view - offsetof(witness, view));
}

static const visit_list *visits_of(const ir_block *block)
{
    return &rehearsal_of(block->function)->w.about->log.visits[block->id];
}

static bool has_test_after_join(const ir_function *view, bool only_free)
{
    (void)view;
    (void)only_free;
    return true;
}

static block_traits traits(const ir_block *block)
{
    block_traits found = {.branch_size = 2};
    for (const ir_node *node = block->first; node; node = node->next)
        found.size += node->position && node != block->branch && node->kind != IR_ASSUME;
    found.may_copy = block->id % rehearsal_of(block->function)->uncopyable;
    return found;
}

static bool may_be_vectorized(const ir_block *block)
{
    (void)block;
    return false;
}

static double frequency(const ir_block *block)
{
    return (double)visits_of(block)->count / visits_of(block->function->entry)->count;
}

static double probability(const ir_edge *edge)
{
    const visit_list *visits = visits_of(edge->from);
    unsigned taken = 0;
    for (unsigned i = 0; i < visits->count; i++)
        taken += visits->items[i].left_by == edge->handle;
    return visits->count ? (double)taken / visits->count : 1.0 / edge->from->succ_count;
}

static ir_block *loop_left(const ir_edge *edge)
{
    (void)edge;
    return NULL;
}

static const ir_copy *copy_after(const copy_plan *plan, const ir_copy *from, const ir_edge *edge)
{
    for (unsigned i = 0; from && i < copy_exit_count(from); i++)
        if (copy_exit(from, i) == edge && from->next[i])
            return from->next[i];
    for (unsigned i = 0; i < plan->redirections.count; i++)
        if (plan->redirections.items[i].edge == edge)
            return plan->redirections.items[i].target;
    return NULL;
}

static void require(rehearsal *r, bool holds, const char *fault, const ir_block *block)
{
    if (!holds && witness_fail(&r->w, NULL, fault))
        printf("block: b%u\n", block->id);
}

static void replay(rehearsal *r, const copy_plan *plan)
{
    const visit_list *history = &r->w.about->log.history;
    const ir_copy *copy = NULL;
    for (const visit *seen = history->items; seen < history->items + history->count; seen++) {
        ir_block *block = host_view_block(&r->w.view, seen->block);
        if (block == r->w.view.entry || !seen->left_by)
            copy = NULL;
        if (!seen->left_by)
            continue;
        const ir_edge *edge = host_view_edge(&r->w.view, seen->left_by);
        if (copy) {
            require(r, copy->original == block, "an edge leads to a copy of another block", block);
            require(r, !copy->exit || copy->exit == edge, "a run needs a dropped edge", block);
            r->is_thread_run |= copy->exit != NULL;
        }
        copy = copy_after(plan, copy, edge);
    }
}

static void check_shares(rehearsal *r, const profile_change *change)
{
    double sum = 0;
    for (unsigned i = 0; change->shares && i < change->block->succ_count; i++)
        sum += change->shares[i];
    require(r, isfinite(change->scale) && change->scale >= 0, "a bad frequency", change->block);
    require(r, !change->shares || fabs(sum - 1) < 1e-9, "bad probabilities", change->block);
}

static void apply(ir_function *view, const copy_plan *plan)
{
    rehearsal *r = rehearsal_of(view);
    for (unsigned i = 0; i < plan->copies.count; i++) {
        const ir_block *block = plan->copies.items[i]->original;
        require(r, traits(block).may_copy, "a block is copied that may not be", block);
        require(r, r->stage == STAGE_LATE || !ir_heads_loop(block), "a header is copied", block);
    }
    for (unsigned i = 0; i < plan->redirections.count; i++) {
        const ir_edge *edge = plan->redirections.items[i].edge;
        require(r, edge->kind != EDGE_IRREGULAR, "an irregular edge is redirected", edge->to);
    }
    for (unsigned i = 0; i < plan->changes.count; i++)
        check_shares(r, &plan->changes.items[i]);
    replay(r, plan);
}

static void fold_branch(ir_node *branch, bool outcome)
{
    const ir_block *block = branch->block;
    rehearsal *r = rehearsal_of(block->function);
    const visit_list *visits = visits_of(block);
    for (const visit *seen = visits->items; seen < visits->items + visits->count; seen++)
        if (seen->left_by)
            require(r, (host_view_edge(&r->w.view, seen->left_by)->kind == EDGE_IF_TRUE) == outcome,
                    "a run needs the other side of a folded branch", block);
}

static void remark(const ir_node *node, const char *text)
{
    (void)node;
    (void)text;
}

void paths_check_threader(subject *s, path_tally *totals)
{
    static const ir_copier copier = {
        .has_test_after_join = has_test_after_join,
        .traits = traits,
        .may_be_vectorized = may_be_vectorized,
        .frequency = frequency,
        .probability = probability,
        .loop_left = loop_left,
        .apply = apply,
    };
    static const ir_editor editor = {.fold_branch = fold_branch, .remark = remark};
    rehearsal r = {.stage = random_below(&s->seed, 2) ? STAGE_LATE : STAGE_INLINED};
    r.uncopyable = 5 + random_below(&s->seed, 40);
    witness_open(&r.w, s, EFFORT_LOCAL, "threading");
    session unit = {0};
    pass_context pass = {.unit = &unit, .function = &r.w.view, .editor = &editor};
    pass.stage = r.stage;
    pass.has_rvrp = true;
    thread_options options = {&copier, .test_size = 30, .machine_size = 100, .path_blocks = 12,
                              .search_steps = 64};
    options.is_profile_measured = random_below(&s->seed, 2);
    thread_run(&pass, &options);
    totals->functions++;
    totals->threaded += r.is_thread_run;
    witness_close(&r.w);
}
