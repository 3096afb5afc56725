#include "gori/relations/outcome.h"

#include "gori/chain.h"
#include "gori/relations/linear.h"

typedef struct splitter {
    range_query *query;
    ir_point point;
    outcome_parts *parts;
} splitter;

static bool is_truth_value(const splitter *s, ir_node *value)
{
    if (value->op.type->kind != TYPE_INTEGER || !chain_continues(value))
        return false;
    opcode code = value->op.code;
    if (value->op.type->precision == 1 || op_relation(code) || arithmetic_of(code) != code)
        return true;
    if (!s->query || (code != OP_CONVERT && code != OP_AND && code != OP_OR))
        return false;
    for (unsigned i = 0; i < value->arity; i++) {
        range values = query_at(s->query, value->operands[i], s->point);
        if (values->type->kind == TYPE_FLOAT || range_is_empty(values) ||
            !irange_is_truth_value(values))
            return false;
    }
    return true;
}

/* Adds at least one part, and leaves at most END in the list. */
static void split(const splitter *s, ir_node *test, bool outcome, unsigned end, unsigned depth)
{
    ir_node *const *operands = test->operands;
    opcode code = test->op.code;
    bool tests_zero =
        (code == OP_EQ || code == OP_NE) && operands[1]->known == operands[1]->op.type->zero;
    if (depth && (tests_zero || code == OP_CONVERT || code == OP_NOT) &&
        is_truth_value(s, operands[0])) {
        split(s, operands[0], outcome == (code == OP_NE || code == OP_CONVERT), end, depth - 1);
        return;
    }
    if (depth && code == (outcome ? OP_AND : OP_OR) && s->parts->count + 1 < end) {
        bool opens[] = {is_truth_value(s, operands[0]), is_truth_value(s, operands[1])};
        if (opens[0] || opens[1])
            split(s, operands[!opens[0]], outcome, end - 1, depth - 1);
        if (opens[0] && opens[1]) {
            split(s, operands[1], outcome, end, depth - 1);
            return;
        }
    }
    s->parts->items[s->parts->count++] = (outcome_part){test, outcome};
}

void outcome_split(range_query *query, ir_node *test, bool outcome, outcome_parts *parts)
{
    parts->count = 0;
    split(&(splitter){query, ir_before(test), parts}, test, outcome, MAX_OUTCOME_PARTS,
          CHAIN_DEPTH);
}

unsigned outcome_bounds(outcome_part part, difference_bound bounds[2])
{
    if (!op_relation(part.test->op.code) || !linear_takes(part.test->operands[0]->op.type))
        return 0;
    relation order = op_order(part.test->op.code, part.outcome);
    unsigned count = 0;
    if (order == REL_NE)
        bounds[count++] = (difference_bound){1, 0, true};
    if (!(order & REL_LT))
        bounds[count++] = (difference_bound){1, order == REL_GT, false};
    if (!(order & REL_GT))
        bounds[count++] = (difference_bound){-1, order == REL_LT, false};
    return count;
}
