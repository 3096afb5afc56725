/* Comparisons, and the operators that choose one of their operands. */
#include "range-ops/frange.h"
#include "range-ops/operators.h"

relation range_order(range a, range b)
{
    if (range_is_empty(a) || range_is_empty(b))
        return REL_NONE;
    if (a->type->kind == TYPE_FLOAT)
        return frange_order(a, b);
    if (num_lt(irange_high(a), irange_low(b)))
        return REL_LT;
    if (num_lt(irange_high(b), irange_low(a)))
        return REL_GT;
    bool are_plain = a->count + b->count == 2 && !a->has_bits && !b->has_bits;
    return (num_lt(irange_low(a), irange_high(b)) ? REL_LT : REL_NONE) |
           (num_lt(irange_low(b), irange_high(a)) ? REL_GT : REL_NONE) |
           (are_plain || irange_overlaps(a, b) ? REL_EQ : REL_NONE);
}

range range_satisfying(range a, relation wanted, range b)
{
    const range_type *type = a->type;
    if (range_is_empty(a) || range_is_empty(b))
        return type->empty;
    if (type->kind == TYPE_FLOAT)
        return frange_satisfying(a, wanted, b);
    int margin = !(wanted & REL_EQ);
    switch (wanted & REL_ORDERED) {
    case REL_NONE:
        return type->empty;
    case REL_EQ:
        return range_intersect(a, b);
    case REL_NE:
        return irange_is_constant(b) ? irange_without(a, irange_low(b)) : a;
    case REL_LT:
    case REL_LE:
        return irange_clamp(a, type->min, num_sub(type_arena(type), irange_high(b), margin));
    case REL_GT:
    case REL_GE:
        return irange_clamp(a, num_add(type_arena(type), irange_low(b), margin), type->max);
    default:
        return a;
    }
}

range truth_values(const range_type *type, bool may_be_true, bool may_be_false)
{
    if (!may_be_true)
        return may_be_false ? type->zero : type->empty;
    if (type->precision == 1)
        return may_be_false ? type->varying : type->nonzero;
    return irange_between(type, !may_be_false, 1);
}

bool allows_true(range result)
{
    return irange_contains(result, result->type->max == 0 ? -1 : 1);
}

range comparison_fold(const operation *op, const range *operands)
{
    relation possible = range_order(operands[0], operands[1]), wanted = op_relation(op->code);
    return truth_values(op->type, possible & wanted, possible & ~wanted);
}

range comparison_solve(const operation *op, unsigned which, range result, const range *operands)
{
    relation if_true = op_relation(op->code);
    relation wanted = (allows_true(result) ? if_true : REL_NONE) |
                      (irange_contains(result, 0) ? REL_ANY & ~if_true : REL_NONE);
    return range_satisfying(operands[which], which ? relation_swap(wanted) : wanted,
                            operands[1 - which]);
}

/* How the chosen operand stands to the other. */
static relation winning_order(const operation *op)
{
    return op->code == OP_MIN ? REL_LE : REL_GE;
}

range extremum_fold(const operation *op, const range *operands)
{
    return range_union(range_satisfying(operands[0], winning_order(op), operands[1]),
                       range_satisfying(operands[1], winning_order(op), operands[0]));
}

range extremum_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which], other = operands[1 - which];
    relation wins = winning_order(op);
    range chosen = range_satisfying(range_intersect(operand, result), wins, other);
    range beaten = range_satisfying(operand, relation_swap(wins), range_intersect(other, result));
    return range_intersect(operand, range_union(chosen, beaten));
}

/* The values of a selection's condition that choose the operand ARM. */
static range choosing(range condition, unsigned arm)
{
    return arm == 1 ? irange_without(condition, 0) : irange_clamp(condition, 0, 0);
}

static bool may_choose(range condition, unsigned arm)
{
    return arm == 1 ? !range_within(condition, condition->type->zero)
                    : irange_contains(condition, 0);
}

range selection_fold(const operation *op, const range *operands)
{
    return range_union(may_choose(operands[0], 1) ? operands[1] : op->type->empty,
                       may_choose(operands[0], 2) ? operands[2] : op->type->empty);
}

static bool arm_may_give(const range *operands, unsigned arm, range result)
{
    return may_choose(operands[0], arm) && !range_is_empty(range_intersect(operands[arm], result));
}

range selection_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range condition = operands[0];
    if (which == 0) {
        bool first = arm_may_give(operands, 1, result), second = arm_may_give(operands, 2, result);
        if (first == second)
            return first ? condition : condition->type->empty;
        return choosing(condition, first ? 1 : 2);
    }
    if (arm_may_give(operands, 3 - which, result))
        return operands[which];
    return may_choose(condition, which) ? range_intersect(operands[which], result)
                                        : op->type->empty;
}
