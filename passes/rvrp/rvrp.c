#include "passes/rvrp/rvrp.h"

#include "cache/ranger.h"
#include "passes/checks/requirements.h"
#include "passes/claims.h"
#include "passes/plan.h"
#include "passes/report/compare.h"
#include "passes/report/dump.h"
#include "passes/report/graph.h"
#include "passes/rvrp/constant-p.h"
#include "passes/rvrp/publish.h"
#include "passes/rvrp/refold.h"
#include "passes/rvrp/simplify.h"
#include "passes/rvrp/unreachable.h"
#include "passes/withheld.h"

/* Nearly every branch can go both ways, so long proofs are given up once they have wasted this many
   steps. */
enum { WASTED_STEPS = 700 };

typedef struct rvrp {
    const pass_context *pass;
    ranger *engine;
    edit_plan plan;
} rvrp;

/* Substitutes the constants that hold at this use only, as in `if (x == 3) f(x)`. */
static void visit_operands(rvrp *self, ir_node *user)
{
    pass_stage stage = self->pass->stage;
    for (unsigned i = 0; i < user->operand_count; i++) {
        ir_node *name = user->operands[i];
        if (!name || !ranger_may_refine(name) || withheld_step(stage, user) ||
            (user->kind == IR_PHI && withheld_step(stage, name)))
            continue;
        const ir_edge *edge = user->kind == IR_PHI ? &user->block->preds[i] : NULL;
        /* A constant pointer is nearly always null, which pays most in a PHI, a return or a
           call. */
        if (name->op.type->kind != TYPE_INTEGER && !edge && user->kind != IR_RETURN &&
            user->kind != IR_CALL)
            continue;
        range values = ranger_at(self->engine, name, edge ? ir_along(edge) : ir_before(user));
        if (irange_is_constant(values) && !irange_is_constant(ranger_of(self->engine, name)))
            plan_add(&self->plan, (edit){REPLACE_OPERAND, i, user, .values = values});
    }
}

/* NODE, an operation or a branch, has no cheaper form that we know of. */
static void leave_to_folder(rvrp *self, ir_node *node)
{
    const local_ranges *ranges = self->pass->stands_in ? refold_ranges(self->engine, node) : NULL;
    if (ranges)
        plan_add(&self->plan, (edit){REFOLD, .node = node, .ranges = ranges});
}

/* GCC would fold a -ftrapv operation on such constants and drop the check, even if it is held. */
static bool overflows_on_constants(const rvrp *self, const ir_node *name)
{
    if (name->kind != IR_OPERATION || name->op.overflow != OVERFLOW_TRAPS)
        return false;
    for (unsigned i = 0; i < name->arity; i++)
        if (!irange_is_constant(ranger_at(self->engine, name->operands[i], ir_before(name))))
            return false;
    return check_may_fail(self->engine, name);
}

static bool is_news(const ir_node *name, range values)
{
    return (name->flags & IR_LACKS_BOUNDS) || !range_within(ir_known(name), values);
}

static void visit_name(rvrp *self, ir_node *name)
{
    if (overflows_on_constants(self, name)) {
        plan_add(&self->plan, (edit){SHIELD, .node = name});
        return;
    }
    if (name->flags & IR_ASKS_IF_CONSTANT) {
        constant_p_visit(&self->plan, self->engine, name);
        return;
    }
    if (name->kind == IR_PHI && self->pass->stage != STAGE_LATE)
        mark_reduction(name);
    range values = ranger_of(self->engine, name);
    if (irange_is_constant(values) && withheld_step(self->pass->stage, name))
        return;
    bool is_operation = name->kind == IR_OPERATION;
    /* Given the result of a check that reports, GCC would merge the checks that then look alike. */
    if (irange_is_constant(values) && is_operation && check_may_fail(self->engine, name))
        return;
    if (irange_is_constant(values)) {
        plan_add(&self->plan, (edit){REPLACE_NAME, .node = name, .values = values});
        return;
    }
    const ir_expr *cheaper =
        is_operation ? simplify_operation(self->pass, self->engine, name) : NULL;
    if (cheaper)
        plan_add(&self->plan, (edit){REWRITE, .node = name, .values = values, .expr = cheaper});
    else
        visit_operands(self, name);
    if (is_operation && !cheaper)
        leave_to_folder(self, name);
    if (!range_is_empty(values) && is_news(name, values) && !cheaper && !withheld_range(name) &&
        !(name->flags & IR_REDUCTION))
        plan_add(&self->plan, (edit){PUBLISH, .node = name, .values = values});
}

static bool fold_branch(edit_plan *plan, ranger *engine, ir_node *branch)
{
    range outcome = ranger_of(engine, branch);
    if (range_is_varying(outcome))
        return false;
    plan_add(plan, (edit){FOLD_BRANCH, .node = branch, .values = outcome});
    return true;
}

/* No range can name an object.  Behind `p == buffer` GCC needs to know it, for the size that
   _FORTIFY_SOURCE checks; and behind `f == known`, to inline the call. */
static void propagate_address(rvrp *self, ir_node *branch)
{
    const ir_node *address = branch->operands[1];
    opcode code = branch->op.code;
    if (!self->pass->stands_in || self->pass->stage == STAGE_LATE ||
        (code != OP_EQ && code != OP_NE) || address->kind != IR_CONSTANT ||
        address->op.type->kind != TYPE_POINTER || irange_is_constant(ir_known(address)) ||
        !ir_is_stable_name(branch->operands[0]))
        return;
    ir_edge_kind kind = code == OP_EQ ? EDGE_IF_TRUE : EDGE_IF_FALSE;
    ir_edge *equal = ir_succ(branch->block, ir_succ(branch->block, 0)->kind != kind);
    if (equal->to->pred_count == 1)
        plan_add(&self->plan, (edit){REPLACE_BY_ADDRESS, .node = branch, .edge = equal});
}

static void visit_branch(rvrp *self, ir_node *branch)
{
    if (fold_branch(&self->plan, self->engine, branch) ||
        unreachable_visit(&self->plan, self->engine, branch))
        return;
    propagate_address(self, branch);
    const ir_expr *cheaper = simplify_branch(self->pass, self->engine, branch);
    if (cheaper)
        plan_add(&self->plan, (edit){REWRITE, .node = branch, .values = branch->op.type->varying,
                                     .expr = cheaper});
    else
        visit_operands(self, branch);
    if (!cheaper)
        leave_to_folder(self, branch);
}

static void visit_switch(rvrp *self, ir_node *choice)
{
    range values = ranger_at(self->engine, choice->operands[0], ir_before(choice));
    if (range_is_varying(values) || range_is_empty(values))
        return;
    const ir_switch *choices = choice->choices;
    interval *keep = ARENA_NEW(ir_arena(self->pass->function), interval, choices->count);
    bool keeps_some = false, narrows_some = false;
    for (unsigned i = 0; i < choices->count; i++) {
        const ir_case *each = &choices->cases[i];
        keep[i] = (interval){each->low, each->high};
        if (!irange_meets(values, each->low, each->high)) {
            keep[i] = (interval){1, 0};
            narrows_some = true;
            continue;
        }
        keeps_some = true;
        if (!irange_contains(values, each->low) || !irange_contains(values, each->high)) {
            range met = irange_clamp(values, each->low, each->high);
            keep[i] = (interval){irange_low(met), irange_high(met)};
            narrows_some = true;
        }
    }
    bool keeps_fallback = !keeps_some || ir_misses_cases(choices, values);
    if (narrows_some || !keeps_fallback)
        plan_add(&self->plan, (edit){PRUNE_SWITCH, .node = choice, .values = values,
                                     .keeps_fallback = keeps_fallback, .keep_case = keep});
}

/* After the IPA passes, only a condition can use a pointer's range. */
static bool is_worth_a_range(const rvrp *self, const ir_node *name)
{
    return name->op.type->kind != TYPE_POINTER || self->pass->stage == STAGE_EARLY;
}

static void visit_block(rvrp *self, const ir_block *block)
{
    for (ir_node *node = block->first; node; node = node->next) {
        if (self->pass->unit->verify) {
            /* The same queries in the same order, so that the claims are those that edits would
               use. */
            if (node->id)
                ranger_of(self->engine, node);
        } else if (ir_is_stable_name(node) && is_worth_a_range(self, node)) {
            visit_name(self, node);
        } else if (node->kind == IR_BRANCH) {
            visit_branch(self, node);
        } else if (node->kind == IR_SWITCH) {
            visit_switch(self, node);
        } else if (node->kind != IR_ASSUME && !(node->flags & IR_ABNORMAL)) {
            visit_operands(self, node);
        }
    }
}

static void drop_ranges_from_checks(rvrp *self)
{
    const bool *is_withheld = withheld_by_checks(self->pass->function, self->engine);
    edit *edits = self->plan.edits.items;
    unsigned count = 0;
    for (unsigned i = 0; i < self->plan.edits.count; i++)
        if (edits[i].kind != PUBLISH || !is_withheld[edits[i].node->id])
            edits[count++] = edits[i];
    self->plan.edits.count = count;
}

static void dump_summary(const rvrp *self)
{
    unsigned counts[PUBLISH + 1] = {0};
    for (unsigned i = 0; i < self->plan.edits.count; i++)
        counts[self->plan.edits.items[i].kind]++;
    fprintf(self->pass->dump,
            "RVRP: branches folded %u, switches pruned %u, constants propagated %u, "
            "statements simplified %u, ranges published %u\n",
            counts[FOLD_BRANCH], counts[PRUNE_SWITCH],
            counts[REPLACE_NAME] + counts[REPLACE_OPERAND], counts[REWRITE], counts[PUBLISH]);
}

void rvrp_run(const pass_context *pass)
{
    ir_function *function = pass->function;
    ranger *engine =
        ranger_new(function, pass->stage == STAGE_INLINED ? EFFORT_FULL : EFFORT_QUICK);
    rvrp self = {.pass = pass, .engine = engine, .plan = plan_new(pass, "RVRP")};
    ranger_use_unit(engine, &pass->unit->facts);
    ranger_limit_waste(engine, WASTED_STEPS);
    ranger_prepare(engine);
    for (unsigned i = 0; i < function->block_count; i++) {
        ir_block *block = function->ordered[i];
        if (ranger_enter(engine, block))
            visit_block(&self, block);
        ranger_leave(engine, block);
    }
    if (function->has_overflow_checks && self.plan.edits.count)
        drop_ranges_from_checks(&self);
    if (pass->stage != STAGE_LATE)
        ranger_summarize(engine);
    bool publishes_result = pass->stands_in && pass->editor->publish_result &&
                            !pass->unit->verify && !function->has_overflow_checks &&
                            !function->survives_faults;
    range result = publishes_result ? ranger_result(engine) : NULL;
    if (result && !range_is_varying(result) && pass_may_edit(pass))
        pass->editor->publish_result(function, result);

    /* These make further queries.  They come after the decisions so as not to change them. */
    if (pass->dump && ranger_ran_out(engine))
        fputs("RVRP: The step budget ran out, so some ranges are unknown\n", pass->dump);
    if (pass->details)
        dump_function(pass->dump, function, engine);
    if (pass->graph)
        graph_function(pass->graph, function, engine);
    if (pass->host_range)
        compare_function(pass, engine);

    if (pass->unit->verify)
        claims_assert(pass, engine);
    plan_apply(&self.plan);
    if (pass->dump)
        dump_summary(&self);
}
