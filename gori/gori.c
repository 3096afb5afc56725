#include "gori/gori.h"

#include "gori/chain.h"

typedef struct solver {
    range_query *query;
    ir_point point;
    ir_node *name;
    range before;
} solver;

static range solve_operation(const solver *s, const ir_node *node, range result, unsigned depth);

/* The range of the solver's name, given that VALUE has been narrowed from OLD to NARROWED. */
static range solve_value(const solver *s, ir_node *value, range old, range narrowed, unsigned depth)
{
    if (range_is_empty(narrowed))
        return s->before->type->empty;
    if (value == s->name)
        return range_intersect(s->before, narrowed);
    if (narrowed == old || !depth || !chain_continues(value))
        return s->before;
    return solve_operation(s, value, narrowed, depth - 1);
}

static bool is_flag(range r)
{
    return r->type->precision == 1 || (r->count && irange_is_truth_value(r));
}

/* `a & b` is false, or `a | b` is true: one of the two has the result's value. */
static bool is_disjunction(const ir_node *node, range result, const range *operands)
{
    opcode code = node->op.code;
    return (code == OP_AND || code == OP_OR) && irange_is_constant(result) &&
           (code == OP_AND) == (irange_low(result) == 0) && is_flag(operands[0]) &&
           is_flag(operands[1]);
}

/* Whether NODE compares two pointer names and does not find them equal.  The range of one then says
   next to nothing about the other's. */
static bool sets_pointers_apart(const ir_node *node, range result)
{
    relation order = op_relation(node->op.code) & REL_ORDERED;
    if (!order || node->operands[0]->op.type->kind != TYPE_POINTER || !node->operands[0]->id ||
        !node->operands[1]->id)
        return false;
    return order != (result == result->type->zero ? REL_NE : REL_EQ);
}

/* DEPTH is how far the chains of NODE's operands may be followed. */
static range solve_operation(const solver *s, const ir_node *node, range result, unsigned depth)
{
    if (sets_pointers_apart(node, result))
        return s->before;
    unsigned leads = 0;
    for (unsigned i = 0; i < node->arity; i++)
        leads |= (unsigned)chain_reaches(node->operands[i], s->name, depth) << i;
    if (!leads)
        return s->before;

    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++) {
        ir_node *operand = node->operands[i];
        operands[i] = operand == s->name ? s->before : query_at(s->query, operand, s->point);
    }

    if (ir_may_survive_fault(node, operands))
        return s->before;
    if (node->arity == 2 && is_disjunction(node, result, operands)) {
        range either = s->before->type->empty;
        for (unsigned i = 0; i < 2 && either != s->before; i++) {
            range narrowed = range_intersect(operands[i], result);
            either = range_union(either, solve_value(s, node->operands[i], NULL, narrowed, depth));
        }
        return either;
    }

    solver each = *s;
    for (unsigned i = 0; i < node->arity; i++) {
        if (!(leads >> i & 1))
            continue;
        range narrowed = op_solve(&node->op, i, result, operands);
        each.before = solve_value(&each, node->operands[i], operands[i], narrowed, depth);
    }
    return each.before;
}

static range solve_test(range_query *query, ir_node *test, bool outcome, ir_node *name,
                        range before)
{
    solver s = {.query = query, .point = ir_before(test), .name = name, .before = before};
    const range_type *boolean = test->op.type;
    return solve_operation(&s, test, outcome ? boolean->nonzero : boolean->zero, CHAIN_DEPTH);
}

range gori_given(range_query *query, ir_node *value, range among, ir_point point, ir_node *name,
                 range before)
{
    solver s = {.query = query, .point = point, .name = name, .before = before};
    range old = value == name ? before : query_at(query, value, point);
    return solve_value(&s, value, old, range_intersect(old, among), CHAIN_DEPTH);
}

range gori_on_edge(range_query *query, ir_edge *edge, ir_node *name, range before)
{
    ir_node *branch = ir_read(edge->from)->branch;
    if (!branch || range_is_empty(before) || (branch->not_in_chain & chain_bit(name)))
        return before;
    if (edge->kind == EDGE_IF_TRUE || edge->kind == EDGE_IF_FALSE)
        return solve_test(query, branch, edge->kind == EDGE_IF_TRUE, name, before);
    if (edge->kind != EDGE_IF_CASE || !chain_of_test_has(branch, name))
        return before;
    return gori_given(query, branch->operands[0], ir_case_values(edge), ir_before(branch), name,
                      before);
}

range gori_assuming(range_query *query, ir_node *assumption, ir_node *name, range before)
{
    if (range_is_empty(before) || !chain_of_test_has(assumption, name))
        return before;
    for (unsigned i = assumption->arity; i < assumption->operand_count; i++)
        if (irange_contains(query_at(query, assumption->operands[i], ir_before(assumption)), 0))
            return before;
    return solve_test(query, assumption, true, name, before);
}
