/* The driver of ranger-loops: plans each loop, outer ones first, and then applies the plans. */
#include "passes/loops/loops.h"

#include "passes/checks/removal.h"
#include "passes/loops/plan.h"
#include "passes/report/report.h"

typedef struct loop_entry {
    const ir_loop *loop;
    check_refs checks;
    loop_plan plan;
} loop_entry;

static check_refs remaining(loop_pass *self, const check_refs *checks)
{
    check_refs open = {0};
    for (unsigned i = 0; i < checks->count; i++)
        if (!map_get(&self->removed, node_key(checks->items[i]->node)))
            VECTOR_PUSH(self->memory, open, checks->items[i]);
    return open;
}

static void remark(const loop_pass *self, const ir_loop *loop, bool is_done, const char *text)
{
    self->host->remark(loop, is_done, text);
    if (self->pass->dump)
        fprintf(self->pass->dump, "      BB %u: %s\n", loop->header->id, text);
    if (self->pass->tally)
        report_loop(self->pass->tally, self->host->place(loop), is_done, text);
}

static void remark_outcome(const loop_pass *self, const loop_entry *entry, unsigned checks,
                           const char *obstacle)
{
    const loop_plan *plan = &entry->plan;
    char text[160];
    if (obstacle)
        snprintf(text, sizeof text, "loop not versioned: %s", obstacle);
    else if (plan->rewrite.iterations && !checks)
        snprintf(text, sizeof text,
                 "loop split: its middle does without the tests for its borders");
    else if (!plan->rewrite.needs_copy && !plan->checks.count)
        snprintf(text, sizeof text, "loop keeps its checks: %u loads moved before it",
                 plan->loads.count);
    else
        snprintf(text, sizeof text, "loop %s: %u of %u checks and %u loads moved before it",
                 plan->rewrite.iterations   ? "split"
                 : plan->rewrite.needs_copy ? "versioned"
                                            : "predicated",
                 plan->checks.count, checks, plan->loads.count);
    if (checks || !obstacle)
        remark(self, entry->loop, !obstacle, text);
}

static unsigned count_exits(const loop_pass *self, const ir_loop *loop, bool *has_fork)
{
    unsigned count = 0;
    for (unsigned i = 0; i < loop->block_count; i++) {
        ir_block *block = loop->blocks[i];
        count += self->host->exit_count(loop, block);
        *has_fork = *has_fork || (loop->is_innermost && block_is_fork(self, loop, block));
    }
    return count;
}

static void analyze_loop(loop_pass *self, loop_entry *entry)
{
    const ir_loop *loop = entry->loop;
    loop_plan *plan = &entry->plan;
    plan->rewrite.loop = loop;
    bool has_fork = false;
    unsigned exits = count_exits(self, loop, &has_fork);
    check_refs checks = remaining(self, &entry->checks);
    if (exits < 2 && !has_fork && !checks.count)
        return;
    if (self->pass->dump)
        fprintf(self->pass->dump, "Loops: Considering the loop at BB %u\n", loop->header->id);
    version_scope scope = scope_of(self, loop);
    if (exits > 1) {
        plan_exits(&scope, plan);
        mark_all_removed(self, &plan->needless);
        checks = remaining(self, &checks);
    }
    if (!has_fork && !checks.count)
        return;
    const char *obstacle = NULL;
    if (self->host->copier->traits(loop->header).is_cold)
        obstacle = "it is cold, or optimised for size";
    else if (!checks.count || !plan_predicates(&scope, &checks, plan))
        obstacle = plan_version(self, loop, &checks, plan);
    mark_all_removed(self, &plan->needless);
    remark_outcome(self, entry, remaining(self, &checks).count, obstacle);
    mark_all_removed(self, &plan->checks);
    mark_all_removed(self, &plan->tests);
    for (unsigned i = 0; i < plan->loads.count; i++)
        mark_removed(self, plan->loads.items[i].load);
}

static const ir_expr *equality(ir_node *name, const ir_expr *value)
{
    return expr_binary(OP_EQ, type_boolean(name->op.type->pool),
                       expr_value(name->block->function, name), value);
}

static void apply_exits(const loop_pass *self, const loop_plan *plan)
{
    const pass_context *pass = self->pass;
    const ir_loop *loop = plan->rewrite.loop;
    remove_checks(pass, &plan->needless);
    for (unsigned i = 0; i < plan->needless.count; i++) {
        const ir_node *node = plan->needless.items[i]->node;
        bool is_check = check_at(self, node);
        pass->editor->remark(node, is_check ? "check removed by its loop's bounds"
                                            : "loop exit removed, as another one comes first");
        pass_count(pass, is_check ? COUNT_CHECKS_REMOVED : COUNT_BRANCHES_FOLDED, 1);
    }
    for (unsigned i = 0; i < plan->exit_values.count; i++) {
        const exit_value *each = &plan->exit_values.items[i];
        pass->editor->remark(each->exit->from->branch, "exit value computed after the loop");
        if (pass->unit->verify)
            pass->editor->assert_on_edge(each->exit, equality(each->name, each->value));
        else
            self->host->set_exit_value(each->exit, each->name, each->value);
    }
    if (plan->is_bounded && pass->dump)
        fprintf(pass->dump, "Loops: The loop at BB %u goes round at most %llu times\n",
                loop->header->id, (unsigned long long)plan->latch_bound);
    if (plan->is_bounded)
        (pass->unit->verify ? self->host->assert_bound : self->host->bound)(loop,
                                                                            plan->latch_bound);
}

static void apply_guard(const loop_pass *self, const loop_plan *plan)
{
    const pass_context *pass = self->pass;
    for (unsigned i = 0; pass->tally && plan->rewrite.needs_copy && i < plan->checks.count; i++)
        report_guarded(pass->tally, plan->checks.items[i]);
    self->host->rewrite(&plan->rewrite);
    remove_checks(pass, &plan->checks);
    remove_checks(pass, &plan->tests);
    for (const hoisted_load *each = plan->loads.items; each < plan->loads.items + plan->loads.count;
         each++) {
        const ir_expr *early = expr_value(pass->function, each->copy);
        if (pass->unit->verify)
            pass->editor->assert_after(each->load, equality(each->load, early));
        else
            pass->editor->rewrite(each->load, early);
    }
    pass_count(pass, COUNT_LOOPS_VERSIONED, plan->rewrite.needs_copy);
}

/* The dump uses its own scopes and runs after all decisions, so that it cannot change the code. */
static void dump_all_exits(loop_pass *self, const ir_loop_list *loops)
{
    for (unsigned i = 0; i < loops->count; i++) {
        self->effort = LOOP_EFFORT;
        version_scope scope = scope_of(self, loops->items[i]);
        fprintf(self->pass->dump, "Loops: Exits of the loop at BB %u\n", scope.loop->header->id);
        dump_exits(self->pass->dump, &scope);
    }
}

void loops_run(const pass_context *pass, const ir_loop_host *host)
{
    ir_loop_list loops = {0};
    host->list(pass->function, MAX_LOOP_BLOCKS, &loops);
    if (!loops.count)
        return;
    loop_pass self = loop_pass_open(pass, host, &loops);
    loop_entry *entries = ARENA_NEW(self.memory, loop_entry, loops.count);
    for (unsigned i = 0; i < loops.count; i++)
        entries[i] = (loop_entry){loops.items[i], .checks = *checks_in(&self, loops.items[i])};
    for (unsigned i = 0; i < loops.count; i++)
        analyze_loop(&self, &entries[i]);
    if (pass->dump)
        dump_all_exits(&self, &loops);
    for (unsigned i = 0; i < loops.count; i++) {
        apply_exits(&self, &entries[i].plan);
        if (entries[i].plan.checks.count || entries[i].plan.tests.count ||
            entries[i].plan.loads.count)
            apply_guard(&self, &entries[i].plan);
    }
}
