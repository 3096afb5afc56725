#include "gori/induction/trips.h"

#include "gori/chain.h"
#include "gori/induction/steps.h"
#include "gori/relations/expand.h"
#include "gori/relations/guards.h"
#include "ir/order.h"

/* PHIs tried as a loop's induction variable, and conditions looked at for each. */
enum { MAX_COUNTERS = 12, GUARD_REACH = 6 };
/* The host's larger bounds come from the width of a counter. */
enum { LARGEST_ARRAY = 1 << 28 };
#define MAX_MOVE ((num)1 << LINEAR_PRECISION)

/* The values that PHI has in the iterations that take a back edge. */
static range values_on_back_edges(range_query *query, ir_node *phi)
{
    range values = phi->op.type->empty;
    for (unsigned i = 0; i < phi->arity; i++)
        if (ir_is_back_edge(&phi->block->preds[i]))
            values = range_union(values, query_at(query, phi, ir_along(&phi->block->preds[i])));
    return values;
}

/* The step of least magnitude of a monotone induction variable in VALUES; 0 if it may wrap. */
static num least_move(range values, const loop_step *step)
{
    const range_type *type = values->type;
    if (step->amount.low > 0)
        return step->is_exact || step->amount.high <= type->max - irange_high(values)
                   ? step->amount.low
                   : 0;
    return step->is_exact || step->amount.low >= type->min - irange_low(values) ? step->amount.high
                                                                                : 0;
}

/* The trip count that FACT, which holds on the back edge, allows; or -1.  FACT may relate the
   induction variable PHI to its initial value, as `p < begin + 32` does. */
static num count_by_guard(range_query *query, ir_node *phi, const loop_step *step, num move,
                          const guard *fact)
{
    const ir_block *header = phi->block;
    const ir_edge *entry = &header->preds[ir_is_back_edge(&header->preds[0])];
    linear slack = fact->form;
    num factor = linear_remove(&slack, phi), fall = -factor * move;
    for (unsigned i = 0; i < slack.count; i++)
        if (!ir_is_defined_above(slack.terms[i].name, header))
            return -1;
    expand_value(query, &slack, phi->operands[ir_pred_index(entry)], factor, ir_along(entry));
    interval bounds;
    if (!fall || slack.invalid || !linear_bounds(query, &slack, ir_along(entry), &bounds))
        return -1;
    if (!fact->is_nonzero)
        return fall > 0 ? num_max(0, bounds.high) / fall + 1 : -1;
    /* With `i != limit`, the loop ends only if i cannot step over the limit. */
    if (fall < 0)
        bounds = (interval){-bounds.high, -bounds.low};
    fall = fall < 0 ? -fall : fall;
    bool lands = fall == 1 || (bounds.low == bounds.high && bounds.low % fall == 0);
    return step->amount.low == step->amount.high && bounds.low >= 0 && lands ? bounds.high / fall
                                                                             : -1;
}

static num count_by_step(range_query *query, ir_node *phi, range values, const loop_step *step)
{
    num move = least_move(values, step);
    if (!move || move >= MAX_MOVE || move <= -MAX_MOVE)
        return -1;
    num fewest = (irange_high(values) - irange_low(values)) / (move < 0 ? -move : move) + 1;
    if (!query->guards || phi->arity != 2)
        return fewest;
    guard_list list;
    list.count = list.join_count = 0;
    const ir_edge *back = &phi->block->preds[ir_is_back_edge(&phi->block->preds[1])];
    guards_gather(query->guards, phi, ir_along(back), GUARD_REACH, &list);
    for (unsigned i = 0; i < list.count; i++) {
        num trips = count_by_guard(query, phi, step, move, list.guards[i]);
        if (trips >= 0 && trips < fewest)
            fewest = trips;
    }
    return fewest;
}

/* The binary operation that computes PHI's next value, if it is the same on every back edge. */
static const ir_node *sole_update(const ir_node *phi)
{
    ir_node *update = NULL;
    for (unsigned i = 0; i < phi->arity; i++) {
        if (!ir_is_back_edge(&phi->block->preds[i]))
            continue;
        if (update && update != phi->operands[i])
            return NULL;
        update = phi->operands[i];
    }
    if (!update || !chain_continues(update))
        return NULL;
    /* C divides and shifts a narrow variable in a wider type. */
    if (update->op.code == OP_CONVERT && chain_continues(update->operands[0]))
        update = update->operands[0];
    bool is_wide_enough = update->op.type->precision >= phi->op.type->precision;
    return update->arity == 2 && linear_takes_operation(update) && is_wide_enough ? update : NULL;
}

static bool is_value_of(ir_node *value, const ir_node *phi, range values)
{
    return value == phi ||
           (chain_continues(value) && value->op.code == OP_CONVERT && value->operands[0] == phi &&
            linear_takes(value->op.type) && irange_fits(values, value->op.type));
}

/* `x & (x - 1)` */
static bool clears_lowest_bit(range_query *query, const ir_node *update, ir_node *phi)
{
    unsigned self = update->operands[1] == phi;
    loop_step step;
    return update->op.code == OP_AND && update->operands[self] == phi &&
           step_between(query, phi, update->operands[1 - self], &step) && step.amount.low == -1 &&
           step.amount.high == -1;
}

/* The least factor by which UPDATE changes the magnitude of one of VALUES, or 0. */
static num least_ratio(range_query *query, const ir_node *update, const ir_node *phi, range values)
{
    opcode code = update->op.code;
    bool is_shift = code == OP_SHR || code == OP_SHL, grows = code == OP_MUL || code == OP_SHL;
    if (!is_shift && code != OP_DIV && code != OP_MUL)
        return 0;
    range amount = query_at(query, update->operands[1], ir_before(update));
    if (range_is_empty(amount) || irange_low(amount) < 1 ||
        (is_shift && irange_high(amount) >= update->op.type->precision) ||
        (code != OP_DIV && irange_low(values) < 0))
        return 0;
    num least = is_shift ? (num)1 << irange_low(amount) : irange_low(amount);
    num most = is_shift ? (num)1 << irange_high(amount) : irange_high(amount);
    bool cannot_wrap =
        (code == OP_MUL && update->op.type == phi->op.type &&
         !overflow_yields_value(update->op.overflow)) ||
        irange_high(values) <= num_min(values->type->max, update->op.type->max) / most;
    return !grows || cannot_wrap ? least : 0;
}

static num count_geometric(range_query *query, ir_node *phi, const ir_node *update, range values)
{
    if (irange_contains(values, 0))
        return -1;
    if (clears_lowest_bit(query, update, phi)) {
        known_bits bits = irange_bits(values);
        return num_popcount(bits.ones | bits.unknown);
    }
    if (!is_value_of(update->operands[0], phi, values))
        return -1;
    num ratio = least_ratio(query, update, phi, values);
    if (ratio < 2) {
        /* Even if it wraps, a variable that is shifted left reaches zero. */
        const ir_node *count = update->operands[1];
        bool shifts = update->op.code == OP_SHL && ir_is_number(count) &&
                      irange_low(count->known) > 0 &&
                      irange_low(count->known) < update->op.type->precision;
        return shifts ? (phi->op.type->precision - 1) / irange_low(count->known) + 1 : -1;
    }
    num smallest = values->type->mask, trips = 0;
    for (unsigned i = 0; i < values->count; i++)
        smallest = num_min(smallest, num_max(values->parts[i].low, -values->parts[i].high));
    for (num size = num_max(irange_high(values), -irange_low(values)); size >= smallest; trips++)
        size /= ratio;
    return trips;
}

static num count_by_phi(range_query *query, ir_node *phi, unsigned nesting)
{
    if (!linear_takes(phi->op.type) || !ir_is_stable_name(phi))
        return -1;
    loop_step step;
    bool is_monotone = step_of_iteration(query, phi, nesting, &step) &&
                       (step.amount.low > 0 || step.amount.high < 0);
    const ir_node *update = is_monotone ? NULL : sole_update(phi);
    if (!is_monotone && !update)
        return -1;
    range values = values_on_back_edges(query, phi);
    if (range_is_empty(values))
        return 0;
    return is_monotone ? count_by_step(query, phi, values, &step)
                       : count_geometric(query, phi, update, values);
}

num trips_at_most(range_query *query, ir_block *header, unsigned nesting)
{
    if (header->trips)
        return *header->trips;
    num fewest = -1;
    ir_node *phi = header->first;
    for (unsigned i = 0; i < MAX_COUNTERS && phi && phi->kind == IR_PHI; i++, phi = phi->next) {
        num trips = count_by_phi(query, phi, nesting);
        if (trips >= 0 && (fewest < 0 || trips < fewest))
            fewest = trips;
    }
    const ir_reader *reader = header->function->reader;
    num assumed = reader->latch_bound ? reader->latch_bound(header) : -1;
    if (assumed >= 0 && (fewest < 0 || assumed < fewest)) {
        fewest = assumed;
        header->function->assumes_no_overrun |= assumed < LARGEST_ARRAY;
    }
    if (query->is_settled(query)) {
        header->trips = ARENA_NEW(ir_arena(header->function), num, 1);
        *header->trips = fewest;
    }
    return fewest;
}

range trips_narrow(range_query *query, ir_node *phi, range values)
{
    loop_step step;
    if (!step_of_iteration(query, phi, 0, &step))
        return values;
    num trips = trips_at_most(query, ir_read(phi->block), 0);
    if (trips < 0)
        return values;
    const range_type *type = phi->op.type;
    arena *memory = type_arena(type);
    step_repeat(memory, &step, trips);

    irange_builder reached;
    irange_begin(&reached, type);
    for (unsigned i = 0; i < phi->arity; i++) {
        const ir_edge *edge = &phi->block->preds[i];
        if (ir_is_back_edge(edge))
            continue;
        range start = query_at(query, phi->operands[i], ir_along(edge));
        for (unsigned k = 0; k < start->count; k++) {
            num low = num_add(memory, start->parts[k].low, step.amount.low);
            num high = num_add(memory, start->parts[k].high, step.amount.high);
            (step.is_exact ? irange_add : irange_add_wrapped)(&reached, low, high);
        }
    }
    return range_intersect(values, irange_finish(&reached));
}
