/* The edits that follow from trip counts alone and need no copy of the loop: needless exits, the
   latch bound, exit values and predication. */
#include "ir/order.h"
#include "passes/loops/plan.h"

enum { MAX_USERS = 8, MAX_COMPARED = 8 };

const ir_check *check_against(version_scope *scope, ir_edge *edge)
{
    const ir_check *own = check_at(scope->owner, edge->from->branch);
    if (own && own->failing == edge)
        return own;
    ir_check *check = ARENA_NEW(scope->memory, ir_check, 1);
    *check = (ir_check){CHECK_ASSERTION, FORM_BRANCH, edge->from->branch, .failing = edge};
    return check;
}

static bool is_plain_count(version_scope *scope, const loop_exit *exit)
{
    return exit->kind == EXIT_COMPUTABLE && poly_is_number(exit->stride) &&
           !node_is_removed(scope, exit->leaving->from->branch) &&
           exit_is_certain(scope, scope->loop, exit);
}

/* Whether FIRST is always taken before SECOND.  If both fall in one iteration, the one that is
   listed first is taken. */
static bool always_precedes(version_scope *scope, const loop_exit *first, const loop_exit *second)
{
    num a = first->stride->constant, b = second->stride->constant;
    const poly *lead = poly_add(poly_times(second->room, a), first->room, -b);
    ir_point entry = ir_along(scope->loop->entry);
    return first < second ? form_is_nonnegative(scope, lead, entry)
                          : form_is_nonnegative(scope, poly_add(lead, second->stride, -a), entry) &&
                                form_is_nonnegative(scope, second->room, entry);
}

static void bound_by(version_scope *scope, const loop_exit *exit, loop_plan *plan)
{
    num room = form_values(scope, exit->room, ir_along(scope->loop->entry)).high;
    if (!num_lt(room, word_type(scope, true)->max))
        return;
    uint64_t iterations = num_lt(room, 0) ? 0 : (uint64_t)(room / exit->stride->constant + 1);
    if (!plan->is_bounded || iterations < plan->latch_bound)
        plan->latch_bound = iterations;
    plan->is_bounded = true;
}

static unsigned uses_within(version_scope *scope, const ir_node *name)
{
    ir_block *users[MAX_USERS];
    unsigned count = name->block->function->reader->user_blocks(name, users, MAX_USERS), within = 0;
    for (unsigned i = 0; i < count && count <= MAX_USERS; i++)
        within += loop_has(scope->owner, scope->loop, users[i]);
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

static void add_exit_value(version_scope *scope, const loop_exit *exit, ir_node *name,
                           loop_plan *plan)
{
    if (!is_used_past(exit->leaving, name))
        return;
    const range_type *word = word_type(scope, false), *type = name->op.type;
    const poly *start,
        *step = poly_split(form_expanded(scope, form_of(scope, name), type->precision, scope->loop),
                           iteration_of(scope, scope->loop), &start);
    scope->conditions.count = 0;
    const ir_expr *iteration = exit_iteration(scope, scope->loop, exit);
    /* There is no guard here, so the value may use only names from outside the loop. */
    if (!iteration || !form_is_fixed(start) || !form_is_fixed(step) ||
        !hoist_variables(scope, start) || !hoist_variables(scope, step) ||
        scope->conditions.count || !pass_may_edit(scope->owner->pass))
        return;
    const ir_expr *value =
        expr_binary(OP_ADD, word, guard_value(scope, start),
                    expr_binary(OP_MUL, word, guard_value(scope, step), iteration));
    VECTOR_PUSH(scope->memory, plan->exit_values,
                (exit_value){exit->leaving, name, expr_unary(OP_CONVERT, type, value)});
}

/* Final value replacement: an induction variable that is used only after the loop can be computed
   there from the trip count. */
static void add_exit_values(version_scope *scope, const loop_exit *exit, loop_plan *plan)
{
    for (ir_node *phi = scope->loop->header->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        ir_node *next = phi->operands[ir_pred_index(scope->loop->latch)];
        if (phi->op.type->kind != TYPE_INTEGER || !ir_is_stable_name(next) ||
            !loop_has(scope->owner, scope->loop, next->block) ||
            ir_definition(next)->kind != IR_OPERATION || overflow_is_checked(next->op.overflow) ||
            uses_within(scope, phi) != 1 || uses_within(scope, next) != 1)
            continue;
        add_exit_value(scope, exit, phi, plan);
        add_exit_value(scope, exit, next, plan);
    }
}

void plan_exits(version_scope *scope, loop_plan *plan)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    const loop_exit *counted[MAX_COMPARED];
    unsigned count = 0;
    for (unsigned i = 0; i < exits->count && count < MAX_COMPARED; i++)
        if (is_plain_count(scope, &exits->items[i]))
            counted[count++] = &exits->items[i];
    for (unsigned i = 0; i < count; i++) {
        bool is_dead = false;
        for (unsigned k = 0; k < count && !is_dead; k++)
            is_dead = k != i && always_precedes(scope, counted[k], counted[i]);
        if (is_dead && pass_may_edit(scope->owner->pass)) {
            VECTOR_PUSH(scope->memory, plan->needless, check_against(scope, counted[i]->leaving));
            continue;
        }
        bound_by(scope, counted[i], plan);
        add_exit_values(scope, counted[i], plan);
    }
    plan->is_bounded = plan->is_bounded && pass_may_edit(scope->owner->pass);
}

static bool is_read_only(version_scope *scope)
{
    for (unsigned i = 0; i < scope->loop->block_count; i++)
        for (const ir_node *node = scope->loop->blocks[i]->first; node; node = node->next)
            if (node->kind == IR_STORE || !node_is_silent(scope, node))
                return false;
    return scope->loop->is_innermost;
}

static bool is_live(const version_scope *scope, const loop_exit *exit)
{
    return !exit->leaving->from->branch || !node_is_removed(scope, exit->leaving->from->branch);
}

/* Whether some other exit is taken before the one at INDEX. */
static const ir_expr *is_overtaken(const ir_expr *const *iterations, unsigned count, unsigned index)
{
    const range_type *boolean = type_boolean(iterations[index]->op.type->pool);
    const ir_expr *any = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (i == index)
            continue;
        const ir_expr *one =
            expr_binary(i < index ? OP_LE : OP_LT, boolean, iterations[i], iterations[index]);
        any = any ? expr_binary(OP_OR, boolean, any, one) : one;
    }
    return any;
}

bool plan_predicates(version_scope *scope, const check_refs *checks, loop_plan *plan)
{
    for (unsigned i = 0; i < checks->count; i++)
        if (checks->items[i]->form != FORM_BRANCH || checks->items[i]->recovers ||
            !scope->owner->host->is_independent_failure(scope->loop, checks->items[i]->failing))
            return false;
    const exit_list *exits = exits_of(scope, scope->loop);
    const ir_expr *iterations[MAX_COMPARED];
    const ir_check *failures[MAX_COMPARED];
    unsigned count = 0, failure_count = 0;
    scope->conditions.count = 0;
    if (!is_read_only(scope))
        return false;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (!is_live(scope, exit))
            continue;
        if (count == MAX_COMPARED ||
            !(iterations[count] = exit_iteration(scope, scope->loop, exit)))
            return false;
        failures[count] = check_at(scope->owner, exit->leaving->from->branch);
        failure_count += failures[count++] != NULL;
    }
    for (unsigned i = 0; i < scope->conditions.count; i++)
        if (scope->conditions.items[i].kind != CONDITION_DEFINITION)
            return false;
    if (failure_count != checks->count || failure_count == count ||
        !pass_may_edit(scope->owner->pass))
        return false;
    guard_write(scope, &plan->rewrite);
    for (unsigned i = 0; i < count; i++)
        if (failures[i])
            VECTOR_PUSH(scope->memory, plan->rewrite.steps,
                        (guard_step){.value = is_overtaken(iterations, count, i),
                                     .failing = failures[i]->failing});
    plan->checks = *checks;
    plan_loads(scope, plan);
    return true;
}
