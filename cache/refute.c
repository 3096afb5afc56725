/* Ways to show that an edge cannot be taken, where its own comparison is undecided. */
#include "cache/engine.h"
#include "gori/cases.h"
#include "gori/chain.h"
#include "gori/relations/signs.h"
#include "gori/sites.h"

enum { CASE_STEPS = 32 };
/* Tests of one name that are looked at again, and how far into their ANDs and ORs. */
enum { RETRIED_TESTS = 4, CONNECTIVE_DEPTH = 4 };

static bool is_connective(ir_node *value)
{
    return chain_continues(value) && value->op.type->precision == 1 &&
           (value->op.code == OP_AND || value->op.code == OP_OR);
}

/* The truth value of a condition, recomputed from what is known of its comparisons at POINT. */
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

/* Whether the compound condition that chose EARLIER, an edge that dominates POINT, is known at
   POINT to have the other outcome. */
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

/* That `a & b` was false says nothing about a or b alone, but it rules out an edge on which later
   conditions have found both true. */
static bool contradicts_compound_test(ranger *self, ir_edge *edge, const name_list *chain)
{
    for (unsigned i = 0; i < chain->count; i++) {
        ir_block *block = edge->from;
        for (unsigned left = RETRIED_TESTS; left; left--, block = block->dominator) {
            block = sites_nearest(chain->names[i], block, ALL_SITES);
            if (!block)
                break;
            if (block->pred_count == 1 && is_contradicted(self, block->preds, ir_along(edge)))
                return true;
        }
    }
    return false;
}

/* Whether EDGE needs a local object to hold a value that was never stored in it. */
static bool needs_unset_memory(ranger *self, ir_edge *edge, const name_list *chain)
{
    for (unsigned i = 0; i < chain->count && self->function->memory; i++) {
        ir_node *load = ir_definition(chain->names[i]);
        range stored = load->kind == IR_LOAD ? memory_if_set(self, load) : NULL;
        if (stored && !range_is_varying(stored) &&
            range_is_empty(range_intersect(flow_at(self, load, ir_along(edge)), stored)))
            return true;
    }
    return false;
}

bool refute_edge(ranger *self, ir_edge *edge, const proof_budget *budget)
{
    name_list chain;
    chain_of_test(edge->from->branch, &chain);
    if (needs_unset_memory(self, edge, &chain) || signs_contradict(&self->guards, budget, edge) ||
        contradicts_compound_test(self, edge, &chain) || ties_refute(self, edge, &chain))
        return true;
    unsigned allowed = prove_allowance(&self->guards, CASE_STEPS), steps = allowed;
    if (cases_refute(&self->query, edge, &steps))
        return true;
    prove_charge(&self->guards, allowed - steps);
    return false;
}
