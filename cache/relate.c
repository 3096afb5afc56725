/* Orders between values: from their ranges first, and then by proof. */
#include "cache/solver.h"
#include "gori/chain.h"
#include "gori/relations/expand.h"
#include "gori/relations/modular.h"
#include "gori/relations/reals.h"
#include "gori/relations/signs.h"
#include "gori/sites.h"

static const proof_budget budgets[] = {
    [EFFORT_QUICK] = {.steps = 6, .depth = 4, .reach = 4},
    [EFFORT_FULL] = {.steps = 160, .depth = 10, .reach = 16, .splits = true},
};

/* Most guesses at a function's summary are wrong, so each gets less. */
static const proof_budget summary_budget = {.steps = 32, .depth = 8, .reach = 8, .splits = true};

/* A proof's frames count as this many levels of evaluation on the machine's stack. */
enum { PROOF_DEPTH = 8 };

static relation prove(ranger *self, const linear *difference, ir_point point, relation possible,
                      relation asked, ranger_effort effort)
{
    if (difference->invalid)
        return possible;
    /* Only inside a fact: a top-level proof must leave enough depth to evaluate at least one. */
    unsigned weight = self->depth ? PROOF_DEPTH : 0;
    self->depth += weight;
    possible = signs_narrow(&self->guards, &budgets[effort], difference, point, possible, asked);
    self->depth -= weight;
    return possible;
}

/* Whether B is a constant and no condition relates A to another name.  A proof then adds nothing to
   A's range. */
static bool stands_alone(ir_node *a, const ir_node *b)
{
    if (b->kind != IR_CONSTANT)
        return false;
    for (unsigned depth = 0; depth < CHAIN_DEPTH && chain_continues(a); depth++) {
        if (sites_may_relate(a) || (a->arity > 1 && a->operands[1]->kind != IR_CONSTANT))
            return false;
        a = a->operands[0];
    }
    return !a->id || !(sites_may_relate(a) || (a->kind == IR_LOAD && a->same_as));
}

/* Proofs wait until a cycle is solved, rather than being repeated in each pass over it. */
static bool should_wait(const ranger *self)
{
    return !solver_is_settled(self);
}

static relation order_of_pointers(ranger *self, ir_node *a, ir_node *b, ir_point point)
{
    const range_type *bytes = type_integer(a->op.type->pool, a->op.type->precision, false);
    range distance = modular_difference(&self->query, a, b, bytes, point);
    if (!irange_contains(distance, 0))
        return REL_NE;
    return irange_is_constant(distance) ? REL_EQ : REL_ORDERED;
}

relation relate_order(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point,
                      ranger_effort effort)
{
    range of_a = flow_at(self, a, point), of_b = flow_at(self, b, point);
    relation possible = order_by_ranges(a, of_a, b, of_b);
    bool is_full = effort == EFFORT_FULL;
    if (relation_is_decided(possible, asked))
        return possible;
    if (a->op.type->kind == TYPE_FLOAT && is_full)
        return possible & reals_order(&self->query, a, b, point);
    if (!linear_takes(a->op.type) || stands_alone(a, b))
        return possible;
    /* A condition since A's definition may have related its operands. */
    if (is_full && chain_continues(a) && a->block != ir_point_source(point))
        possible &= range_order(relate_equal_operands(self, a, point, of_a), of_b);
    if (is_full && a->op.type->kind == TYPE_POINTER && (possible & REL_EQ))
        possible &= order_of_pointers(self, a, b, point);
    linear difference;
    expand_difference(&self->query, &difference, a, b, point);
    return prove(self, &difference, point, possible, asked, effort);
}

bool relate_proves(ranger *self, const linear *form, ir_point point, const constraint *given)
{
    const proof_budget *budget = given ? &summary_budget : &budgets[self->effort];
    return prove_nonnegative(&self->guards, budget, form, point, given);
}

range relate_comparison(ranger *self, ir_node *node, range result, ranger_effort effort)
{
    if (range_is_decided(result) || should_wait(self))
        return result;
    relation asked = op_relation(node->op.code);
    relation possible =
        relate_order(self, node->operands[0], asked, node->operands[1], ir_before(node), effort);
    if (!(possible & asked))
        return result->type->zero;
    if (!(possible & ~asked))
        return irange_constant(result->type, 1);
    if (effort != EFFORT_FULL || node->kind != IR_BRANCH)
        return result;
    for (unsigned i = 0; i < node->block->succ_count; i++) {
        ir_edge *edge = ir_succ(node->block, i);
        if (refute_edge(self, edge, &budgets[effort]))
            return irange_constant(result->type, edge->kind == EDGE_IF_FALSE);
    }
    return result;
}

range relate_difference(ranger *self, ir_node *node, const range *operands, range result)
{
    ir_node *a = node->operands[0], *b = node->operands[1];
    if (!ir_is_stable_name(a) || !ir_is_stable_name(b) || !linear_takes_operation(node) ||
        range_is_empty(result) || should_wait(self))
        return result;
    if (node->op.code == OP_POINTER_DIFF && self->effort == EFFORT_FULL)
        result = range_intersect(
            result, modular_difference(&self->query, a, b, result->type, ir_before(node)));
    linear difference;
    interval bounds;
    expand_difference(&self->query, &difference, a, b, ir_before(node));
    if (difference.invalid || !linear_bounds(&self->query, &difference, ir_before(node), &bounds))
        return result;
    num low = num_max(bounds.low, irange_low(operands[0]) - irange_high(operands[1]));
    num high = num_min(bounds.high, irange_high(operands[0]) - irange_low(operands[1]));
    relation possible =
        (low < 0 ? REL_LT : 0) | (low <= 0 && high >= 0 ? REL_EQ : 0) | (high > 0 ? REL_GT : 0);
    possible = prove(self, &difference, ir_before(node), possible, REL_NONE, EFFORT_QUICK);

    void (*add)(irange_builder *, num, num) =
        overflow_yields_value(node->op.overflow) ? irange_add_wrapped : irange_add;
    irange_builder builder;
    irange_begin(&builder, result->type);
    if (possible & REL_LT)
        add(&builder, low, num_min(high, -1));
    if (possible & REL_EQ)
        add(&builder, 0, 0);
    if (possible & REL_GT)
        add(&builder, num_max(low, 1), high);
    return range_intersect(result, irange_finish(&builder));
}

/* An unsigned subtraction overflows if and only if its first operand is the smaller. */
range relate_borrow(ranger *self, ir_node *node, range result)
{
    ir_node *a = node->operands[0], *b = node->operands[1];
    const range_type *type = node->operands[2]->op.type;
    if (type->is_signed || a->op.type != type || b->op.type != type || range_is_decided(result) ||
        should_wait(self))
        return result;
    relation possible = relate_order(self, a, REL_LT, b, ir_before(node), EFFORT_QUICK);
    truth borrows = truth_of(REL_LT, possible);
    return borrows == TRUTH_UNKNOWN ? result : irange_constant(result->type, borrows == TRUTH_TRUE);
}

/* The result of NODE if both its operands are one value in OPERAND; null if that adds nothing. */
static range fold_with_itself(const ir_node *node, range operand)
{
    const range_type *type = node->op.type;
    switch (node->op.code) {
    case OP_SUB:
    case OP_POINTER_DIFF:
    case OP_XOR:
        return type->zero;
    case OP_DIV:
    case OP_MOD:
        if ((ir_survives_fault_in(node) && irange_contains(operand, 0)) ||
            (node->op.code == OP_DIV && type->max < 1))
            return NULL;
        return irange_constant(type, node->op.code == OP_DIV);
    default:
        return op_fold(&(operation){type, OP_SQUARE, node->op.overflow}, &operand);
    }
}

range relate_equal_operands(ranger *self, ir_node *node, ir_point point, range result)
{
    opcode code = node->op.code;
    bool detects_equality = code == OP_SUB || code == OP_POINTER_DIFF || code == OP_XOR;
    if (!detects_equality && code != OP_DIV && code != OP_MOD &&
        (code != OP_MUL || !result->type->is_signed))
        return result;
    ir_node *a = node->operands[0], *b = node->operands[1];
    if (!a->id || !b->id || !sites_may_relate(a) || !sites_may_relate(b) ||
        !linear_takes_operation(node) || a->op.type != b->op.type ||
        a->op.type->precision != result->type->precision || range_is_decided(result) ||
        should_wait(self) || (code == OP_MUL && irange_low(result) >= 0))
        return result;
    relation possible = relate_order(self, a, REL_EQ, b, point, EFFORT_QUICK);
    range same = possible == REL_EQ ? fold_with_itself(node, flow_at(self, a, point)) : NULL;
    if (same && !range_is_empty(same))
        return range_intersect(result, same);
    return possible & REL_EQ || !detects_equality ? result
                                                  : range_intersect(result, result->type->nonzero);
}

/* Whether a condition may relate VALUE, or the operands of a difference, to another name. */
static bool may_be_compared(ir_node *value)
{
    return ir_is_stable_name(value) &&
           (sites_may_relate(value) ||
            (chain_continues(value) && value->op.code == OP_SUB && value->operands[0]->id &&
             sites_may_relate(value->operands[0])));
}

range relate_reals(ranger *self, ir_node *node, range result)
{
    opcode code = node->op.code;
    if (self->effort != EFFORT_FULL || (code != OP_SUB && code != OP_DIV) ||
        !may_be_compared(node->operands[0]) || !may_be_compared(node->operands[1]) ||
        should_wait(self))
        return result;
    return reals_narrow(&self->query, node, ir_before(node), result);
}

/* `part * k / whole` is at most k if the part is at most the whole. */
range relate_quotient(ranger *self, ir_node *node, const range *operands, range result)
{
    ir_node *whole = node->operands[1];
    if (!ir_is_stable_name(whole) || !linear_takes(result->type) || range_is_empty(result) ||
        range_is_empty(operands[0]) || irange_low(operands[0]) < 0 || should_wait(self) ||
        ir_may_survive_fault(node, operands))
        return result;
    linear part, room;
    linear_set(&part, 0);
    expand_value(&self->query, &part, node->operands[0], 1, ir_before(node));
    if (part.invalid || !part.count || part.constant > 0)
        return result;
    num scale = 0;
    for (unsigned i = 0; i < part.count; i++)
        scale = num_gcd(type_arena(result->type), scale, part.terms[i].factor);
    linear_set(&room, 0);
    linear_add(&room, &part, -1);
    expand_value(&self->query, &room, whole, scale, ir_before(node));
    relation possible = prove(self, &room, ir_before(node), REL_ORDERED, REL_NONE, EFFORT_QUICK);
    if (possible & REL_LT)
        return result;
    return range_intersect(result, irange_between(result->type, 0, scale - !(possible & REL_EQ)));
}
