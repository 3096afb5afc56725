#include "gori/induction/steps.h"

#include "gori/induction/trips.h"
#include "gori/relations/linear.h"
#include "ir/order.h"

/* Definitions visited for one step, loops nested in it, and edges into one join on the way. */
enum { STEP_VISITS = 48, MAX_NESTING = 3, MAX_EDGES = 128 };

typedef struct step_search {
    range_query *query;
    /* Steps are measured from this PHI. */
    ir_node *origin;
    unsigned *visits_left;
    unsigned nesting;
} step_search;

static bool step_to(const step_search *search, ir_node *value, loop_step *step);

static arena *memory_of(const ir_node *node)
{
    return type_arena(node->op.type);
}

static void add_step(arena *memory, loop_step *sum, const loop_step *more)
{
    sum->amount.low = num_add(memory, sum->amount.low, more->amount.low);
    sum->amount.high = num_add(memory, sum->amount.high, more->amount.high);
    sum->stride = num_gcd(memory, sum->stride, more->stride);
    sum->is_exact &= more->is_exact;
}

void step_repeat(arena *memory, loop_step *step, num trips)
{
    step->amount.low = num_min(0, num_mul(memory, step->amount.low, trips));
    step->amount.high = num_max(0, num_mul(memory, step->amount.high, trips));
}

/* The hull of the steps to PHI's operands: on its back edges if BACK, and otherwise on its other
   edges. */
static bool step_to_operands(const step_search *search, const ir_node *phi, bool back,
                             loop_step *hull)
{
    bool found = false;
    for (unsigned i = 0; i < phi->arity && phi->arity <= MAX_EDGES; i++) {
        const ir_edge *edge = &phi->block->preds[i];
        loop_step step;
        if (edge->dead || ir_is_back_edge(edge) != back)
            continue;
        if (!step_to(search, phi->operands[i], &step))
            return false;
        if (found) {
            step.amount.low = num_min(step.amount.low, hull->amount.low);
            step.amount.high = num_max(step.amount.high, hull->amount.high);
            step.stride = num_gcd(memory_of(phi), step.stride, hull->stride);
            step.is_exact &= hull->is_exact;
        }
        *hull = step;
        found = true;
    }
    return found;
}

static bool step_to_phi(const step_search *search, ir_node *phi, loop_step *step)
{
    if (!step_to_operands(search, phi, false, step))
        return false;
    if (!ir_heads_loop(phi->block))
        return true;
    step_search inner = *search;
    inner.origin = phi;
    loop_step iteration;
    if (++inner.nesting > MAX_NESTING || !step_to_operands(&inner, phi, true, &iteration))
        return false;
    num trips = trips_at_most(search->query, phi->block, inner.nesting);
    if (trips < 0)
        return false;
    step_repeat(memory_of(phi), &iteration, trips);
    add_step(memory_of(phi), step, &iteration);
    return true;
}

/* What operand WHICH of an addition or subtraction contributes. */
static bool addend(const step_search *search, const ir_node *node, unsigned which, loop_step *step)
{
    range values = query_at(search->query, node->operands[which], ir_before(node));
    if (range_is_empty(values))
        return false;
    arena *memory = memory_of(node);
    const range_type *type = values->type;
    interval amount = {irange_low(values), irange_high(values)};
    bool is_exact = !overflow_yields_value(node->op.overflow);
    bool is_offset = node->op.code == OP_POINTER_PLUS;
    if (!type->is_signed && (!is_exact || is_offset) && amount.high > type->max / 2) {
        /* Adding a huge unsigned number is a subtraction. */
        if (amount.low > type->max / 2 && type->precision >= node->op.type->precision)
            amount = (interval){amount.low - type->max - 1, amount.high - type->max - 1};
        else
            is_exact = false;
    }
    if (node->op.code == OP_SUB)
        amount = (interval){-amount.high, -amount.low};
    *step = (loop_step){.amount = amount, .stride = 1, .is_exact = is_exact};
    if (amount.low == amount.high)
        step->stride = num_abs(memory, amount.low);
    return true;
}

static bool step_to_sum(const step_search *search, const ir_node *node, loop_step *step)
{
    if (!linear_takes_operation(node))
        return false;
    for (unsigned i = 0; i < (node->op.code == OP_ADD ? 2U : 1U); i++) {
        loop_step more;
        if (step_to(search, node->operands[i], step) && addend(search, node, 1 - i, &more)) {
            add_step(memory_of(node), step, &more);
            return true;
        }
    }
    return false;
}

/* What is added on the way from the origin to VALUE. */
static bool step_to(const step_search *search, ir_node *value, loop_step *step)
{
    const ir_node *origin = search->origin;
    if (value == origin) {
        *step = (loop_step){.is_exact = true};
        return true;
    }
    if (!ir_is_stable_name(value) || !*search->visits_left || !linear_takes(value->op.type) ||
        value->op.type->precision < origin->op.type->precision ||
        !ir_dominates(origin->block, value->block))
        return false;
    --*search->visits_left;
    if (ir_definition(value)->kind == IR_PHI)
        return value->block != origin->block && step_to_phi(search, value, step);
    if (value->kind != IR_OPERATION)
        return false;
    switch (value->op.code) {
    case OP_ADD:
    case OP_SUB:
    case OP_POINTER_PLUS:
        return step_to_sum(search, value, step);
    case OP_CONVERT:
        if (!step_to(search, value->operands[0], step))
            return false;
        step->is_exact &= irange_fits(value->operands[0]->op.type->varying, value->op.type);
        return true;
    default:
        return false;
    }
}

bool step_of_iteration(range_query *query, ir_node *phi, unsigned nesting, loop_step *step)
{
    unsigned visits = STEP_VISITS;
    step_search search = {query, phi, &visits, nesting};
    return linear_takes(phi->op.type) && ir_is_stable_name(phi) &&
           step_to_operands(&search, phi, true, step);
}

bool step_between(range_query *query, ir_node *phi, ir_node *value, loop_step *step)
{
    unsigned visits = STEP_VISITS;
    step_search search = {query, phi, &visits, MAX_NESTING};
    return step_to(&search, value, step);
}

num step_spacing(range_query *query, const ir_node *test)
{
    ir_node *a = test->operands[0], *b = test->operands[1];
    if (!ir_is_stable_name(a) || !ir_is_stable_name(b))
        return 1;
    range of_a = query_at(query, a, ir_before(test)), of_b = query_at(query, b, ir_before(test));
    if (range_is_empty(of_a) || range_is_empty(of_b))
        return 1;
    known_bits x = irange_bits(of_a), y = irange_bits(of_b);
    num may_differ = x.unknown | y.unknown | (x.ones ^ y.ones);
    return may_differ ? may_differ & -may_differ : 1;
}
