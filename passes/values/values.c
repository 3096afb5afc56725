/* The driver of ranger-values: plans with contents, lanes and regions in turn, and then edits. */
#include "passes/values/values.h"

#include "ir/order.h"
#include "passes/checks/removal.h"
#include "passes/report/report.h"
#include "passes/values/state.h"

#include <stdlib.h>

typedef VECTOR(value_plan) plan_list;

static bool reads_local_array(const value_pass *self)
{
    const ir_function *function = self->loops.pass->function;
    for (unsigned i = 0; i < function->block_count; i++)
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next)
            if (node->kind == IR_LOAD && node->id && node->op.type->kind == TYPE_INTEGER &&
                self->host->local_array(node))
                return true;
    return false;
}

static check_refs prove_by_contents(value_pass *self)
{
    const ir_check_list *checks = &self->loops.all_checks;
    check_refs proved = {0};
    self->has_arrays = reads_local_array(self);
    for (const ir_check *check = checks->items; check < checks->items + checks->count; check++)
        if (self->has_arrays && is_overflow_check(check) && contents_prove(self, check) &&
            pass_may_edit(self->loops.pass))
            VECTOR_PUSH(self->loops.memory, proved, check);
    mark_all_removed(&self->loops, &proved);
    return proved;
}

static bool is_free(const value_pass *self, const ir_block *block)
{
    return !map_get(&self->taken, block->id) && !self->host->is_in_fallback(block) &&
           !self->host->loops->copier->traits(block).is_cold;
}

static void take(value_pass *self, ir_block *block)
{
    map_add(&self->taken, self->loops.memory, block->id, block);
}

static void remark(const value_pass *self, const value_plan *plan)
{
    const pass_context *pass = self->loops.pass;
    char text[96];
    snprintf(text, sizeof text, "%s: %u checks replaced by a test of the data",
             plan->lane ? "loop given a fast lane" : "region guarded", plan->checks.count);
    if (pass->dump)
        fprintf(pass->dump, "Values: BB %u: %s\n", plan->top->id, text);
    if (!plan->lane) {
        pass->editor->remark(plan->checks.items[0]->node, text);
        return;
    }
    const ir_loop *loop = plan->lane->conditions.loop;
    self->host->loops->remark(loop, true, text);
    if (pass->tally)
        report_loop(pass->tally, self->host->loops->place(loop), true, text);
}

static bool accept(value_pass *self, plan_list *plans, const value_plan *plan)
{
    if (!pass_may_edit(self->loops.pass))
        return false;
    VECTOR_PUSH(self->loops.memory, *plans, *plan);
    mark_all_removed(&self->loops, &plan->checks);
    remark(self, plan);
    return true;
}

/* Outer loops come first, so that one scan serves as many iterations as it can. */
static void plan_lanes(value_pass *self, const ir_loop_list *loops, plan_list *plans)
{
    for (unsigned i = 0; i < loops->count; i++) {
        const ir_loop *loop = loops->items[i];
        value_plan plan = {.top = loop->header};
        if (!checks_in(&self->loops, loop)->count || !is_free(self, loop->header) ||
            !plan_lane(self, loop, &plan) || !accept(self, plans, &plan))
            continue;
        for (unsigned k = 0; k < loop->block_count; k++)
            take(self, loop->blocks[k]);
    }
}

/* A region's side exits would keep the host from vectorizing BLOCK's loop with its checks. */
static bool may_be_vectorized_as_it_is(const value_pass *self, const ir_block *block)
{
    const ir_loop *loop = loop_of(&self->loops, block);
    if (!loop || !loop->is_innermost || !self->host->vectorizes_early_exits)
        return false;
    const check_refs *checks = checks_in(&self->loops, loop);
    for (unsigned i = 0; i < checks->count; i++)
        if (checks->items[i]->form != FORM_BRANCH || checks->items[i]->recovers)
            return false;
    return self->host->loops->copier->may_be_vectorized(loop->header);
}

static void plan_regions(value_pass *self, plan_list *plans)
{
    const ir_function *function = self->loops.pass->function;
    const ir_check_list *all = &self->loops.all_checks;
    check_refs *checks = ARENA_NEW(self->loops.memory, check_refs, function->block_count);
    for (const ir_check *check = all->items; check < all->items + all->count; check++)
        if (check_is_open(self, check))
            VECTOR_PUSH(self->loops.memory, checks[check->node->block->order], check);
    for (unsigned i = 0; i < function->block_count; i++) {
        value_plan plan = {.top = function->ordered[i]};
        if (!checks[i].count || !is_free(self, plan.top) ||
            may_be_vectorized_as_it_is(self, plan.top) ||
            !plan_region(self, plan.top, checks, &plan) || !accept(self, plans, &plan))
            continue;
        for (unsigned k = 0; k < plan.region->blocks.count; k++)
            take(self, plan.region->blocks.items[k].block);
    }
}

/* An edit renames the names that its copies define, in the code that they dominate.  The view keeps
   the old names, so every edit there must have been made by then. */
static int later_first(const void *a, const void *b)
{
    return (int)((const value_plan *)b)->top->order - (int)((const value_plan *)a)->top->order;
}

static void apply(const value_pass *self, const value_plan *plan)
{
    const pass_context *pass = self->loops.pass;
    for (unsigned i = 0; pass->tally && i < plan->checks.count; i++)
        report_guarded(pass->tally, plan->checks.items[i]);
    if (plan->lane)
        self->host->add_lane(plan->lane);
    else
        self->host->guard_region(plan->region);
    remove_checks(pass, &plan->checks);
    if (plan->exit)
        remove_check(pass, plan->exit);
    pass_count(pass, COUNT_LOOPS_VERSIONED, plan->lane != NULL);
}

void values_run(const pass_context *pass, const ir_value_host *host)
{
    ir_loop_list loops = {0};
    host->loops->list(pass->function, MAX_LOOP_BLOCKS, &loops);
    value_pass self = {loop_pass_open(pass, host->loops, &loops), .host = host};
    if (!self.loops.all_checks.count)
        return;
    ranger_prepare(self.loops.engine);
    const check_refs proved = prove_by_contents(&self);
    plan_list plans = {0};
    plan_lanes(&self, &loops, &plans);
    plan_regions(&self, &plans);
    if (!proved.count && !plans.count)
        return;

    if (pass->dump)
        fprintf(pass->dump, "Values: %u checks removed by the contents of arrays\n", proved.count);
    for (unsigned i = 0; i < proved.count; i++)
        pass->editor->remark(proved.items[i]->node, "check removed by the contents of an array");
    pass_count(pass, COUNT_CHECKS_REMOVED, proved.count);
    remove_checks(pass, &proved);
    if (plans.count)
        qsort(plans.items, plans.count, sizeof *plans.items, later_first);
    for (unsigned i = 0; i < plans.count; i++)
        apply(&self, &plans.items[i]);
}
