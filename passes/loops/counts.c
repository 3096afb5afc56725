/* What follows from the exits' counts alone, with no copy of the loop. */
#include "ir/order.h"
#include "passes/loops/plan.h"

enum { MAX_USERS = 8, MAX_COMPARED = 8 };

const ir_check *check_against(region *r, ir_edge *edge)
{
    const ir_check *own = check_at(r->owner, edge->from->branch);
    if (own && own->failing == edge)
        return own;
    ir_check *check = ARENA_NEW(r->memory, ir_check, 1);
    *check = (ir_check){CHECK_ASSERTION, FORM_BRANCH, edge->from->branch, .failing = edge};
    return check;
}

static bool is_plain_count(region *r, const loop_exit *exit)
{
    return exit->kind == EXIT_COMPUTABLE && poly_is_number(exit->stride) &&
           !node_is_settled(r, exit->leaving->from->branch) && exit_is_certain(r, r->loop, exit);
}

/* Within one round, the exit that is listed first wins. */
static bool always_precedes(region *r, const loop_exit *first, const loop_exit *second)
{
    num a = first->stride->constant, b = second->stride->constant;
    const poly *lead = poly_add(poly_times(second->room, a), first->room, -b);
    ir_point entry = ir_along(r->loop->entry);
    return first < second ? form_shown(r, lead, entry)
                          : form_shown(r, poly_add(lead, second->stride, -a), entry) &&
                                form_shown(r, second->room, entry);
}

static void bound_by(region *r, const loop_exit *exit, loop_plan *plan)
{
    num room = form_values(r, exit->room, ir_along(r->loop->entry)).high;
    if (!num_lt(room, word_type(r, true)->max))
        return;
    uint64_t rounds = num_lt(room, 0) ? 0 : (uint64_t)(room / exit->stride->constant + 1);
    if (!plan->is_bounded || rounds < plan->most_rounds)
        plan->most_rounds = rounds;
    plan->is_bounded = true;
}

static unsigned uses_within(region *r, const ir_node *name)
{
    ir_block *users[MAX_USERS];
    unsigned count = name->block->function->reader->user_blocks(name, users, MAX_USERS), within = 0;
    for (unsigned i = 0; i < count && count <= MAX_USERS; i++)
        within += loop_has(r->owner, r->loop, users[i]);
    return count <= MAX_USERS ? within : count;
}

static bool is_used_past(const ir_edge *exit, const ir_node *name)
{
    for (const ir_node *phi = exit->to->first; phi && phi->kind == IR_PHI; phi = phi->next)
        if (phi->operands[ir_pred_index(exit)] == name)
            return true;
    ir_block *users[MAX_USERS];
    unsigned count = name->block->function->reader->user_blocks(name, users, MAX_USERS);
    for (unsigned i = 0; i < count; i++)
        if (ir_edge_dominates(exit, ir_start(users[i])))
            return true;
    return false;
}

static void add_exit_value(region *r, const loop_exit *exit, ir_node *name, loop_plan *plan)
{
    if (!is_used_past(exit->leaving, name))
        return;
    const range_type *word = word_type(r, false), *type = name->op.type;
    const poly *start,
        *step = poly_split(form_opened(r, form_of(r, name), type->precision, r->loop),
                           round_of(r, r->loop), &start);
    r->conditions.count = 0;
    const ir_expr *round = exit_round(r, r->loop, exit);
    /* There is no guard to compute a name of the loop. */
    if (!round || !form_is_fixed(start) || !form_is_fixed(step) || !cover_variables(r, start) ||
        !cover_variables(r, step) || r->conditions.count || !pass_may_edit(r->owner->pass))
        return;
    const ir_expr *value = expr_binary(OP_ADD, word, guard_value(r, start),
                                       expr_binary(OP_MUL, word, guard_value(r, step), round));
    VECTOR_PUSH(r->memory, plan->exit_values,
                (exit_value){exit->leaving, name, expr_unary(OP_CONVERT, type, value)});
}

/* A counter that is only read after the loop need not be kept up in it. */
static void add_exit_values(region *r, const loop_exit *exit, loop_plan *plan)
{
    for (ir_node *phi = r->loop->header->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        ir_node *next = phi->operands[ir_pred_index(r->loop->latch)];
        if (phi->op.type->kind != TYPE_INTEGER || !ir_is_stable_name(next) ||
            !loop_has(r->owner, r->loop, next->block) ||
            ir_definition(next)->kind != IR_OPERATION || overflow_is_checked(next->op.overflow) ||
            uses_within(r, phi) != 1 || uses_within(r, next) != 1)
            continue;
        add_exit_value(r, exit, phi, plan);
        add_exit_value(r, exit, next, plan);
    }
}

void plan_exits(region *r, loop_plan *plan)
{
    const exit_list *exits = exits_of(r, r->loop);
    const loop_exit *counted[MAX_COMPARED];
    unsigned count = 0;
    for (unsigned i = 0; i < exits->count && count < MAX_COMPARED; i++)
        if (is_plain_count(r, &exits->items[i]))
            counted[count++] = &exits->items[i];
    for (unsigned i = 0; i < count; i++) {
        bool is_dead = false;
        for (unsigned k = 0; k < count && !is_dead; k++)
            is_dead = k != i && always_precedes(r, counted[k], counted[i]);
        if (is_dead && pass_may_edit(r->owner->pass)) {
            VECTOR_PUSH(r->memory, plan->needless, check_against(r, counted[i]->leaving));
            continue;
        }
        bound_by(r, counted[i], plan);
        /* With overflow checks about, a use that goes might take one with it. */
        if (!r->loop->header->function->has_overflow_checks)
            add_exit_values(r, counted[i], plan);
    }
    plan->is_bounded = plan->is_bounded && pass_may_edit(r->owner->pass);
}

static bool is_read_only(region *r)
{
    for (unsigned i = 0; i < r->loop->block_count; i++)
        for (const ir_node *node = r->loop->blocks[i]->first; node; node = node->next)
            if (node->kind == IR_STORE || !node_is_silent(r, node))
                return false;
    return r->loop->is_innermost;
}

static bool is_live(const region *r, const loop_exit *exit)
{
    return !exit->leaving->from->branch || !node_is_settled(r, exit->leaving->from->branch);
}

/* Whether some other exit is taken before the one at INDEX. */
static const ir_expr *is_overtaken(const ir_expr *const *rounds, unsigned count, unsigned index)
{
    const range_type *boolean = type_boolean(rounds[index]->op.type->pool);
    const ir_expr *any = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (i == index)
            continue;
        const ir_expr *one =
            expr_binary(i < index ? OP_LE : OP_LT, boolean, rounds[i], rounds[index]);
        any = any ? expr_binary(OP_OR, boolean, any, one) : one;
    }
    return any;
}

bool plan_predicates(region *r, const check_refs *checks, loop_plan *plan)
{
    for (unsigned i = 0; i < checks->count; i++)
        if (checks->items[i]->form != FORM_BRANCH || checks->items[i]->recovers ||
            !r->owner->host->ends_blindly(r->loop, checks->items[i]->failing))
            return false;
    const exit_list *exits = exits_of(r, r->loop);
    const ir_expr *rounds[MAX_COMPARED];
    const ir_check *failures[MAX_COMPARED];
    unsigned count = 0, failure_count = 0;
    r->conditions.count = 0;
    if (!is_read_only(r))
        return false;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (!is_live(r, exit))
            continue;
        if (count == MAX_COMPARED || !(rounds[count] = exit_round(r, r->loop, exit)))
            return false;
        failures[count] = check_at(r->owner, exit->leaving->from->branch);
        failure_count += failures[count++] != NULL;
    }
    for (unsigned i = 0; i < r->conditions.count; i++)
        if (r->conditions.items[i].kind != CONDITION_DEFINITION)
            return false;
    if (failure_count != checks->count || failure_count == count || !pass_may_edit(r->owner->pass))
        return false;
    guard_write(r, &plan->rewrite);
    for (unsigned i = 0; i < count; i++)
        if (failures[i])
            VECTOR_PUSH(r->memory, plan->rewrite.steps,
                        (guard_step){.value = is_overtaken(rounds, count, i),
                                     .failing = failures[i]->failing});
    plan->checks = *checks;
    plan_loads(r, plan);
    return true;
}
