#include "gori/induction/powers.h"

#include "gori/chain.h"
#include "gori/induction/trips.h"
#include "gori/relations/expand.h"
#include "ir/order.h"

enum { MAX_VISITS = 12 };

/* Shows that a value is zero, or ODD times a power of two modulo 2^precision.  A name that is met
   again is taken to be one, which is an induction over the execution. */
typedef struct power_search {
    /* 0 until a number other than zero has been met. */
    num odd;
    unsigned count;
    const ir_node *visited[MAX_VISITS];
} power_search;

static bool is_power_of_two(const ir_node *value)
{
    num number = ir_is_number(value) ? irange_low(value->known) : 0;
    return number > 0 && !(number & (number - 1));
}

static bool takes_number(power_search *search, num number)
{
    num odd = number > 0 ? number / (number & -number) : 0;
    search->odd = search->odd ? search->odd : odd;
    return !number || (odd && odd == search->odd);
}

static bool is_multiple(power_search *search, ir_node *value)
{
    if (ir_is_number(value))
        return takes_number(search, irange_low(value->known));
    for (unsigned i = 0; i < search->count; i++)
        if (search->visited[i] == value)
            return true;
    if (!ir_is_stable_name(value) || search->count == MAX_VISITS)
        return false;
    search->visited[search->count++] = value;
    ir_node *const *operands = ir_definition(value)->operands;
    if (value->kind == IR_PHI) {
        for (unsigned i = 0; i < value->arity; i++)
            if (!is_multiple(search, operands[i]))
                return false;
        return true;
    }
    if (value->kind != IR_OPERATION || !linear_takes_operation(value) ||
        operands[0]->op.type->precision != value->op.type->precision)
        return false;
    switch (value->op.code) {
    case OP_CONVERT:
        return is_multiple(search, operands[0]);
    case OP_MUL:
        return is_power_of_two(operands[1]) && is_multiple(search, operands[0]);
    case OP_ADD:
        return operands[0] == operands[1] && is_multiple(search, operands[0]);
    case OP_SHL:
        return ir_is_number(operands[1]) &&
               irange_meets(operands[1]->known, 0, value->op.type->precision - 1) &&
               is_multiple(search, operands[0]);
    case OP_MIN:
    case OP_MAX:
        return is_multiple(search, operands[0]) && is_multiple(search, operands[1]);
    default:
        return false;
    }
}

/* 0 if there is none. */
static num odd_factor(ir_node *value)
{
    power_search search;
    search.odd = 0;
    search.count = 0;
    return linear_takes(value->op.type) && is_multiple(&search, value) ? search.odd : 0;
}

/* The most by which one iteration may multiply PHI to give VALUE, if it only ever multiplies it by
   positive numbers; otherwise 0. */
static num growth_to(const ir_node *phi, ir_node *value, unsigned *visits_left)
{
    if (value == phi || !ir_is_stable_name(value) || value->op.type != phi->op.type ||
        !*visits_left)
        return value == phi;
    --*visits_left;
    ir_node *const *operands = ir_definition(value)->operands;
    num most = 0;
    linear step;
    if (value->kind == IR_PHI && !ir_heads_loop(value->block)) {
        for (unsigned i = 0; i < value->arity; i++) {
            num growth = growth_to(phi, operands[i], visits_left);
            if (!growth)
                return 0;
            most = num_max(most, growth);
        }
    } else if (expand_step(value, &step) && step.count == 1 && !step.constant &&
               step.terms[0].factor > 0) {
        most = step.terms[0].factor * growth_to(phi, step.terms[0].name, visits_left);
    }
    return most <= phi->op.type->max ? most : 0;
}

/* The trip count limits how often PHI is multiplied. */
static range within_trips(range_query *query, ir_node *phi, range values)
{
    if (phi->arity != 2 || !linear_takes(values->type))
        return values;
    unsigned back = ir_is_back_edge(&phi->block->preds[1]), visits = MAX_VISITS;
    num growth = growth_to(phi, phi->operands[back], &visits);
    if (growth < 2)
        return values;
    range start = query_at(query, phi->operands[!back], ir_along(&phi->block->preds[!back]));
    num trips = trips_at_most(query, phi->block, 0);
    if (trips < 0 || range_is_empty(start) || irange_low(start) < 0 || !irange_high(start))
        return values;
    num high = irange_high(start);
    for (; trips; trips--, high *= growth)
        if (high > values->type->max / growth)
            return values;
    return irange_clamp(values, irange_low(start), high);
}

range powers_narrow(range_query *query, ir_node *phi, range values)
{
    values = within_trips(query, phi, values);
    const range_type *type = values->type;
    irange_builder builder;
    irange_begin(&builder, type);
    num multiple = type_wrap(type, odd_factor(phi));
    if (!multiple)
        return values;
    for (unsigned i = 0; i <= type->precision; i++, multiple = type_wrap(type, 2 * multiple))
        if (irange_contains(values, multiple))
            irange_add(&builder, multiple, multiple);
    return range_intersect(values, irange_finish(&builder));
}

range powers_of_mask(ir_node *node, range result)
{
    for (unsigned i = 0; i < 2; i++) {
        ir_node *value = node->operands[i];
        linear step;
        if (expand_step(node->operands[1 - i], &step) && step.count == 1 && step.constant == -1 &&
            linear_factor(&step, value) == 1 && odd_factor(value) == 1)
            return range_intersect(result, result->type->zero);
    }
    return result;
}
