/* Orders between values: from their ranges first, and then by proof. */
#include "cache/solver.h"
#include "gori/cases.h"
#include "gori/chain.h"
#include "gori/expand.h"
#include "gori/sites.h"

static const proof_budget budgets[] = {
    [EFFORT_QUICK] = {.steps = 6, .depth = 4, .reach = 4},
    [EFFORT_FULL] = {.steps = 160, .depth = 10, .reach = 16, .splits = true},
};

/* Most guesses at a function's summary are wrong, so each gets less. */
static const proof_budget summary_budget = {.steps = 32, .depth = 8, .reach = 8, .splits = true};

enum { CASE_STEPS = 32 };
/* Tests of one name that are looked at again, and how far into their ANDs and ORs. */
enum { RETRIED_TESTS = 4, CONNECTIVE_DEPTH = 4 };
/* A proof's frames count as this many levels of evaluation on the machine's stack. */
enum { PROOF_DEPTH = 8 };

static relation prove(ranger *self, const linear *difference, ir_point point, relation possible,
                      relation asked, ranger_effort effort)
{
    if (difference->invalid)
        return possible;
    /* The depth limit is for facts, and must leave room for at least one. */
    unsigned weight = self->depth ? PROOF_DEPTH : 0;
    self->depth += weight;
    possible = prove_sign(&self->guards, &budgets[effort], difference, point, possible, asked);
    self->depth -= weight;
    return possible;
}

/* A name that no test relates to another, against a constant: its range has said it all. */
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

/* A quick ranger leaves proofs until a cycle is solved, rather than repeat them in each round. */
static bool should_wait(const ranger *self)
{
    return self->effort == EFFORT_QUICK && !solver_is_settled(self);
}

relation relate_order(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point,
                      ranger_effort effort)
{
    relation possible = range_order(flow_at(self, a, point), flow_at(self, b, point));
    if (a == b && ir_is_stable_name(a))
        possible &= REL_EQ | REL_UNORDERED;
    if (!linear_takes(a->op.type) || relation_is_decided(possible, asked) || stands_alone(a, b))
        return possible;
    linear difference;
    expand_difference(&self->query, &difference, a, b, point);
    return prove(self, &difference, point, possible, asked, effort);
}

bool relate_proves(ranger *self, const linear *form, ir_point point, const constraint *given)
{
    const proof_budget *budget = given ? &summary_budget : &budgets[self->effort];
    return prove_nonnegative(&self->guards, budget, form, point, given);
}

static bool is_connective(ir_node *value)
{
    return chain_continues(value) && value->op.type->precision == 1 &&
           (value->op.code == OP_AND || value->op.code == OP_OR);
}

/* The truth value of a condition, worked out again from its comparisons as they stand at POINT. */
static range retried(ranger *self, ir_node *value, ir_point point, unsigned depth)
{
    if (depth && is_connective(value)) {
        range parts[] = {retried(self, value->operands[0], point, depth - 1),
                         retried(self, value->operands[1], point, depth - 1)};
        return op_fold(&value->op, parts);
    }
    const range_type *type = value->op.type;
    relation asked = chain_continues(value) ? op_relation(value->op.code) : REL_NONE;
    if (!asked)
        return flow_at(self, value, point);
    relation possible =
        relate_order(self, value->operands[0], asked, value->operands[1], point, EFFORT_QUICK);
    return !(possible & asked) ? type->zero : possible & ~asked ? type->varying : type->nonzero;
}

/* Whether EARLIER, an edge on the way to POINT, is chosen by a compound test that fails there. */
static bool is_contradicted(ranger *self, const ir_edge *earlier, ir_point point)
{
    const ir_node *test = ir_read(earlier->from)->branch;
    if ((earlier->kind != EDGE_IF_TRUE && earlier->kind != EDGE_IF_FALSE) ||
        !is_connective(test->operands[0]))
        return false;
    range operands[] = {retried(self, test->operands[0], point, CONNECTIVE_DEPTH),
                        flow_at(self, test->operands[1], point)};
    return !irange_contains(op_fold(&test->op, operands), earlier->kind == EDGE_IF_TRUE);
}

/* That `a & b` was false says nothing of either, until later tests have settled both. */
static bool contradicts_compound_test(ranger *self, ir_edge *edge)
{
    name_list chain;
    chain_of_test(edge->from->branch, &chain);
    for (unsigned i = 0; i < chain.count; i++) {
        ir_block *block = edge->from;
        for (unsigned left = RETRIED_TESTS; left; left--, block = block->dominator) {
            block = sites_nearest(chain.names[i], block, ALL_SITES);
            if (!block)
                break;
            if (block->pred_count == 1 && is_contradicted(self, block->preds, ir_along(edge)))
                return true;
        }
    }
    return false;
}

static bool cannot_be_taken(ranger *self, ir_edge *edge)
{
    if (prove_contradiction(&self->guards, &budgets[EFFORT_FULL], edge) ||
        contradicts_compound_test(self, edge))
        return true;
    unsigned allowed = prove_allowance(&self->guards, CASE_STEPS), steps = allowed;
    if (cases_refute(&self->query, edge, &steps))
        return true;
    prove_charge(&self->guards, allowed - steps);
    return false;
}

range relate_comparison(ranger *self, ir_node *node, range result, ranger_effort effort)
{
    if (range_is_empty(result) || irange_is_constant(result) || should_wait(self))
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
        if (cannot_be_taken(self, edge))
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
