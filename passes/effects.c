#include "passes/effects.h"

/* An expression with more operations than this is taken to have a check. */
enum { MAX_OPERATIONS = 64 };

bool check_may_fail(ranger *engine, const ir_node *node)
{
    if (!overflow_is_checked(node->op.overflow))
        return false;
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = ranger_at(engine, node->operands[i], ir_before(node));
    return op_may_overflow(&node->op, operands);
}

static bool goes_with_its_use(const ir_node *value)
{
    return (value->flags & IR_SINGLE_USE) && ir_definition((ir_node *)value)->kind == IR_OPERATION;
}

bool check_is_at_or_behind(ranger *engine, const ir_node *node)
{
    const ir_node *found[MAX_OPERATIONS];
    unsigned count = 0;
    found[count++] = node;
    for (unsigned next = 0; next < count; next++) {
        if (check_may_fail(engine, found[next]))
            return true;
        for (unsigned i = 0; i < found[next]->arity; i++) {
            if (!goes_with_its_use(found[next]->operands[i]))
                continue;
            if (count == MAX_OPERATIONS)
                return true;
            found[count++] = found[next]->operands[i];
        }
    }
    return false;
}

bool check_is_behind(ranger *engine, const ir_node *value)
{
    return goes_with_its_use(value) && check_is_at_or_behind(engine, value);
}
