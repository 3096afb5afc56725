/* The forward search, which decides branches along paths and plans the copies.

   From each edge into a join that the backward search has marked, one path grows and shrinks
   through the blocks of interest.  The blocks that lead to a decided branch make a tree of copies.
   Later joins are tried first, so a thread starts as late as it can: a longer path gets copies of
   its own only if it decides something that the threads along it do not. */
#include "passes/thread/thread.h"

#include "ir/order.h"
#include "passes/claims.h"
#include "passes/thread/threader.h"

typedef struct explorer {
    threader *pass;
    path *route;
    const ir_block *start;
    unsigned steps_left;
    /* The source of the route's first edge, and then its blocks.  For each of those, EXITS has the
       only edge that its copy keeps, or null. */
    ir_block *blocks[MAX_PATH_EDGES + 1];
    ir_edge *exits[MAX_PATH_EDGES];
} explorer;

/* The costs of a route so far. */
typedef struct account {
    /* The size copied in all, and since the last branch that was threaded. */
    unsigned total, unpaid;
    double frequency;
    bool has_looped;
} account;

static ir_copy *share_copy(threader *self, ir_block *block, ir_edge *exit, ir_copy **next)
{
    thread_block *known = threader_block(self, block);
    size_t size = (exit ? 1 : block->succ_count) * sizeof *next;
    /* The key has the exit too, as a switch may have a copy for each of its many edges. */
    uint64_t key = map_pair(exit ? exit->succ_index + 1 : 0, block->order);
    shared_copy *first = map_get(&self->alike, key);
    for (shared_copy *each = first; each; each = each->alike)
        if (!memcmp(each->copy.next, next, size))
            return &each->copy;
    shared_copy *made = ARENA_NEW(self->memory, shared_copy, 1);
    made->copy = (ir_copy){.original = block, .exit = exit, .next = next, .scale = 1};
    if (exit && self->pass->unit->verify)
        made->copy.claim = claim_of_exit(exit);
    if (first) {
        made->alike = first->alike;
        first->alike = made;
    } else {
        map_add(&self->alike, self->memory, key, made);
    }
    made->sibling = known->copies;
    known->copies = made;
    VECTOR_PUSH(self->memory, self->plan.copies, &made->copy);
    return &made->copy;
}

static objection weigh(explorer *x, const ir_block *block, const account *costs)
{
    threader *self = x->pass;
    for (unsigned i = 0; i < path_length(x->route); i++) {
        objection why = threader_may_enter(self, path_edge(x->route, i));
        if (why)
            return why;
    }
    if (costs->unpaid > threader_allowance(self, block, costs->frequency, costs->has_looped) ||
        costs->total > self->options->machine_size)
        return OBJECTION_SIZE;
    return threader_loses_check(self, x->route) ? OBJECTION_CHECK : NO_OBJECTION;
}

static bool accept(explorer *x, const path_verdict *verdict, const account *costs)
{
    threader *self = x->pass;
    unsigned count = path_length(x->route) + 1;
    objection why = weigh(x, verdict->exit->from, costs);
    if (why)
        threader_note_refusal(self, x->blocks, count, why);
    if (why || !pass_may_edit(self->pass))
        return false;
    threader_note_thread(self, x->blocks, count, verdict, costs->unpaid);
    return true;
}

static ir_copy *explore(explorer *x, ir_edge *edge, const ir_copy *usual, account costs);

/* Continues from BLOCK, the route's last.  Returns its copy if IS_NEW or if a later branch is
   threaded, and otherwise null. */
static ir_copy *explore_exits(explorer *x, ir_block *block, const ir_copy *usual,
                              const account *costs, bool is_new)
{
    threader *self = x->pass;
    ir_copy shape = {.original = block, .exit = x->exits[path_length(x->route) - 1]};
    unsigned count = copy_exit_count(&shape);
    ir_copy **next = ARENA_NEW(self->memory, ir_copy *, count);
    for (unsigned i = 0; i < count; i++) {
        ir_edge *edge = copy_exit(&shape, i);
        account onwards = *costs;
        if (count > 1)
            onwards.frequency *= self->options->copier->probability(edge);
        ir_copy *otherwise = usual ? usual->next[usual->exit ? 0 : edge->succ_index] : NULL;
        bool is_barred = count == 2 && threader_ends_iteration(ir_succ(block, !i));
        ir_copy *better = is_barred ? NULL : explore(x, edge, otherwise, onwards);
        next[i] = better ? better : otherwise;
        is_new |= better != NULL;
    }
    return is_new ? share_copy(self, block, shape.exit, next) : NULL;
}

/* The vectorizer turns a loop's branches into selections, which it cannot do once statements or
   exits have been copied into their arms.  Even a free thread can hide a sum from it, which matters
   for floating tests, as GCC 12 would not thread those.  The last instance threads the loops that
   it leaves. */
static bool spoils_vector_loop(explorer *x, const ir_block *block, unsigned size)
{
    bool tests_floats = block->branch && block->branch->operands[0]->op.type->kind == TYPE_FLOAT;
    if (!(size || tests_floats) || !threader_traits(x->pass, block)->awaits_vectorizer)
        return false;
    threader_note_refusal(x->pass, x->blocks, path_length(x->route) + 1, OBJECTION_VECTORIZER);
    return true;
}

static ir_copy *explore_block(explorer *x, ir_block *block, const ir_copy *usual, account costs,
                              bool may_decide)
{
    const thread_block *known = threader_traits(x->pass, block);
    unsigned allowance = threader_allowance_ahead(x->pass, x->start, costs.frequency);
    if (costs.unpaid + known->bare_size > allowance) {
        threader_note_refusal(x->pass, x->blocks, path_length(x->route) + 1, OBJECTION_SIZE);
        return NULL;
    }
    if (spoils_vector_loop(x, block, known->bare_size))
        return NULL;
    path_verdict verdict = {0};
    ir_edge *exit = usual ? usual->exit : NULL;
    if (!exit && may_decide) {
        verdict = path_decide(x->route);
        exit = verdict.exit;
    }
    /* A copy of a whole switch brings all its edges with it. */
    if (!exit && (block->succ_count > 2 || (block->branch && block->branch->kind == IR_SWITCH)))
        return NULL;
    if (!exit && threader_guards_vector_loop(x->pass, block))
        return NULL;
    x->exits[path_length(x->route) - 1] = exit;
    unsigned size = exit ? known->bare_size : known->traits.size + known->traits.branch_size;
    if (spoils_vector_loop(x, block, size))
        return NULL;
    costs.total += size;
    costs.unpaid += size;
    if (costs.unpaid > allowance)
        return NULL;
    if (verdict.exit) {
        if (!accept(x, &verdict, &costs))
            return NULL;
        costs.unpaid = 0;
    }
    return explore_exits(x, block, usual, &costs, verdict.exit != NULL);
}

/* A copy of EDGE's target that bypasses more branches than USUAL, or null.  USUAL is the copy that
   the route would reach by the threads so far, or null if that is up to EDGE's own redirection. */
static ir_copy *explore(explorer *x, ir_edge *edge, const ir_copy *usual, account costs)
{
    ir_block *block = edge->to;
    unsigned length = path_length(x->route);
    interest level = threader_interest(x->pass, x->start, block);
    if (!level || !x->steps_left || length == x->pass->options->path_blocks)
        return NULL;
    for (unsigned i = 1; i <= length; i++)
        if (x->blocks[i] == block)
            return NULL;
    x->steps_left--;
    x->blocks[length + 1] = block;
    costs.has_looped |= ir_is_back_edge(edge);
    path_extend(x->route, edge);
    ir_copy *copy = explore_block(x, block, usual ? usual : threader_target(x->pass, edge), costs,
                                  level == INTEREST_TEST);
    path_retract(x->route);
    return copy;
}

static void redirect(threader *self, ir_edge *edge, ir_copy *target)
{
    thread_block *join = threader_block(self, edge->to);
    if (!join->targets)
        join->targets = ARENA_NEW(self->memory, ir_copy *, edge->to->pred_count);
    join->targets[ir_pred_index(edge)] = target;
    threader_block(self, edge->from)->feeds_redirection = true;
    VECTOR_PUSH(self->memory, self->plan.redirections, (redirection){edge, target});
}

static void try_join(explorer *x, ir_block *join)
{
    threader *self = x->pass;
    const ir_copier *host = self->options->copier;
    if (!x->route)
        x->route = path_new(self->engine);
    if (self->pass->stage == STAGE_EARLY)
        path_skip_proofs(x->route);
    x->start = join;
    for (ir_edge *edge = join->preds; edge < join->preds + join->pred_count; edge++) {
        x->blocks[0] = edge->from;
        objection why = threader_may_enter(self, edge);
        if (why) {
            x->blocks[1] = join;
            threader_note_refusal(self, x->blocks, 2, why);
            continue;
        }
        x->steps_left = self->options->search_steps;
        account costs = {.frequency = host->frequency(edge->from) * host->probability(edge)};
        ir_copy *copy = explore(x, edge, NULL, costs);
        if (copy)
            redirect(self, edge, copy);
    }
}

/* A path across a back edge meets the header after the joins inside the loop, so headers go
   first. */
static void try_joins(threader *self)
{
    const ir_function *function = self->pass->function;
    explorer x = {.pass = self};
    for (int headers = 1; headers >= 0; headers--)
        for (unsigned i = function->block_count; i-- > 0;)
            if (self->blocks[i].is_start && ir_heads_loop(function->ordered[i]) == headers)
                try_join(&x, function->ordered[i]);
}

/* The ranger may be one that follows no definition, and so computes no branch either. */
static range outcome_of(ranger *engine, ir_node *branch)
{
    const range operands[] = {ranger_at(engine, branch->operands[0], ir_before(branch)),
                              ranger_at(engine, branch->operands[1], ir_before(branch))};
    range outcome = op_fold(&branch->op, operands);
    return irange_is_constant(outcome) ? outcome : ranger_of(engine, branch);
}

bool threader_fold(threader *self, ir_block *block)
{
    if (block->branch->kind != IR_BRANCH)
        return false;
    range outcome = outcome_of(self->engine, block->branch);
    if (range_is_varying(outcome))
        return false;
    ir_edge_kind kind = irange_contains(outcome, 1) ? EDGE_IF_TRUE : EDGE_IF_FALSE;
    if (!self->pass->unit->verify)
        plan_add(&self->folds, (edit){FOLD_BRANCH, .node = block->branch, .values = outcome});
    else if (pass_may_edit(self->pass))
        VECTOR_PUSH(self->memory, self->certain, ir_succ(block, ir_succ(block, 0)->kind != kind));
    return true;
}

void thread_run(const pass_context *pass, const thread_options *options)
{
    ir_function *function = pass->function;
    thread_options limits = *options;
    if (limits.path_blocks >= MAX_PATH_EDGES)
        limits.path_blocks = MAX_PATH_EDGES - 1;
    /* The search for branches to fold is RVRP's job, if that runs. */
    bool folds_fully = !pass->has_rvrp && pass->stage != STAGE_EARLY;
    if (!folds_fully && !limits.copier->has_test_after_join(function, pass->stage == STAGE_EARLY))
        return;
    /* A sparse view would leave out the checks of -ftrapv, which must not be overlooked. */
    function->is_sparse = !folds_fully && !function->checks_fold_away;
    threader self = {.pass = pass, .options = &limits, .memory = ir_arena(function)};
    self.engine = ranger_new(function, folds_fully ? EFFORT_FULL : EFFORT_LOCAL);
    ranger_prepare(self.engine);
    self.blocks = ARENA_NEW(self.memory, thread_block, function->block_count);

    self.folds = plan_new(pass, "Thread");
    for (unsigned i = 0; i < function->block_count; i++) {
        ir_block *block = function->ordered[i];
        if (block->branch)
            threader_search(&self, block, folds_fully);
    }
    try_joins(&self);

    if (self.threaded)
        threader_update_profile(&self);
    for (unsigned i = 0; i < self.certain.count; i++) {
        ir_edge *exit = self.certain.items[i];
        pass->editor->assert_before(exit->from->branch, claim_of_exit(exit));
    }
    plan_apply(&self.folds);
    if (self.threaded)
        limits.copier->apply(function, &self.plan);
    pass_count(pass, COUNT_PATHS_THREADED, pass->unit->verify ? 0 : self.threaded);
    if (pass->dump)
        fprintf(pass->dump, "Thread: paths threaded %u, refused %u, blocks copied %u\n",
                self.threaded, self.refused, self.plan.copies.count);
}
