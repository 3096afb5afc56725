/* Removes each check that the ranger proves, or that an earlier check implies, and prepares the
   others for GCC's loop passes. */
#include "passes/checks/checks.h"

#include "cache/ranger.h"
#include "ir/order.h"
#include "passes/checks/requirements.h"
#include "passes/plan.h"

/* Earlier checks tried for each name in a requirement. */
enum { MAX_CANDIDATES = 6 };

/* FORM is not negative once CHECK, which stays, has passed. */
typedef struct passed {
    const ir_check *check;
    linear form;
    const struct passed *earlier;
} passed;

typedef struct remover {
    const pass_context *pass;
    ranger *engine;
    edit_plan plan;
    /* For each name, where the latest fact about it is kept. */
    map facts;
    map freed_blocks;
    bool has_settled_wraps;
} remover;

static bool follows_from(remover *self, const passed *fact, const linear *goal, const ir_node *node)
{
    ir_node *earlier = fact->check->node;
    linear rest = *goal;
    linear_add(&rest, &fact->form, -1);
    if (rest.invalid || rest.count > goal->count || !ir_has_run(earlier, ir_before(node)) ||
        (rest.count ? !ranger_shows(self->engine, &rest, ir_before(node)) : rest.constant < 0))
        return false;
    /* GCC may delete an overflow check that is not held in place, so such a check implies
       nothing. */
    return fact->check->form != FORM_ARITHMETIC || fact->check->is_kept;
}

/* Whether a check that stays comes before NODE, and cannot pass unless WANTED holds. */
static bool is_implied(remover *self, const requirement *wanted, const ir_node *node)
{
    if (wanted->kind != REQUIRE_NONNEGATIVE || !self->facts.count)
        return false;
    linear goal;
    ranger_open(self->engine, &wanted->form, ir_before(node), &goal);
    for (unsigned i = 0; i < goal.count && !goal.invalid; i++) {
        const term *t = &goal.terms[i];
        const passed **latest = map_get(&self->facts, map_pair(t->factor > 0, t->name->id));
        const passed *fact = latest ? *latest : NULL;
        for (unsigned tried = 0; fact && tried < MAX_CANDIDATES; tried++, fact = fact->earlier)
            if (follows_from(self, fact, &goal, node))
                return true;
    }
    return false;
}

static bool are_implied(remover *self, const ir_check *check, const requirement_list *open)
{
    for (unsigned i = 0; i < open->count; i++)
        if (!is_implied(self, &open->items[i], check->node))
            return false;
    return true;
}

/* Whether the program gets past CHECK only if its requirements hold.  What a branch implies, the
   ranger sees by itself. */
static bool gives_facts(remover *self, const ir_check *check)
{
    if (check->recovers || check->form != FORM_LIMIT)
        return !check->recovers && check->form == FORM_ARITHMETIC;
    if (!check->is_exact || !check->limit.count)
        return check->is_exact;
    ir_node *limit = check->limit.addends[0].value;
    linear room;
    linear_set(&room, limit->op.type->max / 2);
    linear_add_term(&room, limit, -1);
    return ranger_shows(self->engine, &room, ir_before(check->node));
}

static void remember(remover *self, const ir_check *check, const requirement *known)
{
    arena *memory = ir_arena(self->pass->function);
    linear form;
    ranger_open(self->engine, &known->form, ir_before(check->node), &form);
    for (unsigned i = 0; i < form.count && !form.invalid; i++) {
        uint64_t key = map_pair(form.terms[i].factor > 0, form.terms[i].name->id);
        const passed **latest = map_get(&self->facts, key);
        if (!latest) {
            latest = ARENA_NEW(memory, const passed *, 1);
            map_add(&self->facts, memory, key, (void *)latest);
        }
        passed *fact = arena_alloc(memory, sizeof *fact);
        *fact = (passed){check, form, *latest};
        *latest = fact;
    }
}

/* Whether a requirement relates unsigned names, so that proving the absence of wrapping may
   help. */
static bool may_hide_order(const requirement_list *open)
{
    for (const requirement *item = open->items; item < open->items + open->count; item++)
        if (item->form.count > 1 && !item->form.terms[0].name->op.type->is_signed)
            return true;
    return false;
}

/* Long proofs are left to the instances after inlining. */
static bool is_quick(const pass_context *pass)
{
    return pass->stage == STAGE_EARLY && !pass->has_promises;
}

/* True if the check cannot fail. */
static bool visit(remover *self, const ir_check *check)
{
    requirement_list open;
    if ((check->form == FORM_LIMIT && self->pass->function->may_lose_tests) ||
        !requirements_unproved(self->engine, check, &open))
        return false;
    if (!is_quick(self->pass) && !self->has_settled_wraps && may_hide_order(&open)) {
        self->has_settled_wraps = true;
        if (ranger_settle_wraps(self->engine))
            requirements_unproved(self->engine, check, &open);
    }
    if (are_implied(self, check, &open))
        return true;
    if (self->pass->stage == STAGE_EARLY || !gives_facts(self, check))
        return false;
    for (unsigned i = 0; i < open.count; i++)
        if (open.items[i].kind == REQUIRE_NONNEGATIVE)
            remember(self, check, &open.items[i]);
    return false;
}

/* GCC hoists no load that may trap above a check, in case the check is what makes it safe.  A loop
   would then reload each size and data pointer in every iteration, so this marks the safe loads. */
static void free_loads_after(remover *self, const ir_check *check)
{
    ir_function *function = self->pass->function;
    ranger_prepare(self->engine);
    const ir_block *top = check->node->block;
    for (unsigned i = top->order; i <= top->last_dominated; i++) {
        ir_block *block = function->ordered[i];
        if (map_get(&self->freed_blocks, block->id)) {
            i = block->last_dominated;
            continue;
        }
        map_add(&self->freed_blocks, ir_arena(function), block->id, block);
        for (ir_node *node = block->first; node; node = node->next)
            if (node->kind == IR_LOAD && !node->same_as && function->checks->can_load_early(node))
                plan_add(&self->plan, (edit){ALLOW_EARLY_LOAD, .node = node});
    }
}

/* CHECK stays. */
static void prepare_for_loop_passes(remover *self, const ir_check *check)
{
    if (check->form != FORM_ARITHMETIC)
        free_loads_after(self, check);
    if (check->seems_likely)
        plan_add(&self->plan, (edit){MAKE_RARE, .node = check->node, .check = check});
}

/* GCC loses a -ftrapv check, or hoists it out of the loop, if it recognises an induction variable
   or a reduction.  Each removed check lets it recognise more, so the remaining ones hide an
   operand. */
static void shield_in_loop(remover *self, const ir_check *check)
{
    if (check->kind == CHECK_TRAPV && check->is_in_loop && self->pass->stage == STAGE_BEFORE_LOOPS)
        plan_add(&self->plan, (edit){SHIELD, .node = check->node});
}

/* GCC then merges the sizes that are computed from those loads, so even a check that stays gets
   shorter. */
static void reuse_loaded_values(remover *self, const ir_check_list *checks)
{
    const node_list *loads = NULL;
    for (const ir_check *check = checks->items; check < checks->items + checks->count; check++)
        if (check->form == FORM_BRANCH || check->form == FORM_LIMIT)
            loads = ranger_find_repeats(self->engine, check->node);
    for (unsigned i = 0; loads && i < loads->count; i++)
        plan_add(&self->plan, (edit){REUSE_VALUE, .node = loads->items[i]});
}

void checks_run(const pass_context *pass)
{
    ir_check_list checks = {0};
    pass->function->checks->list(pass->function, &checks);
    if (!checks.count)
        return;
    ranger *engine = ranger_new(pass->function, is_quick(pass) ? EFFORT_QUICK : EFFORT_FULL);
    ranger_use_unit(engine, &pass->unit->facts);
    remover self = {.pass = pass, .engine = engine, .plan = plan_new(pass, "Checks")};
    if (pass->stage != STAGE_LATE)
        reuse_loaded_values(&self, &checks);
    unsigned removed = 0;
    for (const ir_check *check = checks.items; check < checks.items + checks.count; check++) {
        bool cannot_fail = visit(&self, check);
        removed += cannot_fail;
        if (cannot_fail)
            plan_add(&self.plan, (edit){REMOVE_CHECK, .node = check->node, .check = check});
        if (!cannot_fail && !pass->unit->verify && pass->stage != STAGE_EARLY &&
            pass->stage != STAGE_LATE)
            prepare_for_loop_passes(&self, check);
        if (!cannot_fail || pass->unit->verify)
            shield_in_loop(&self, check);
    }
    plan_apply(&self.plan);
    if (pass->dump)
        fprintf(pass->dump, "Checks: %u seen, %u cannot fail\n", checks.count, removed);
}
