#include "passes/effects.h"

/* An expression with more operations than this is taken to have every effect. */
enum { MAX_OPERATIONS = 64 };

static bool may_raise(const ir_node *node, const range *operands)
{
    switch (node->op.code) {
    case OP_LT:
    case OP_LE:
    case OP_GT:
    case OP_GE:
    case OP_LTGT:
        return operands[0]->maybe_nan || operands[1]->maybe_nan;
    case OP_NEGATE:
    case OP_ABS:
    case OP_COPYSIGN:
    case OP_SIGNBIT:
    case OP_SELECT:
        return false;
    default:
        return !op_relation(node->op.code);
    }
}

unsigned effects_own(ranger *engine, const ir_node *node)
{
    bool is_floating =
        node->op.type->kind == TYPE_FLOAT || node->operands[0]->op.type->kind == TYPE_FLOAT;
    if (is_floating ? !node->block->function->float_exceptions
                    : !overflow_is_checked(node->op.overflow))
        return 0;
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = ranger_at(engine, node->operands[i], ir_before(node));
    if (is_floating)
        return may_raise(node, operands) ? EFFECT_FLOAT_EXCEPTION : 0;
    return op_may_overflow(&node->op, operands) ? EFFECT_CHECK : 0;
}

static bool goes_with_its_use(const ir_node *value)
{
    return (value->flags & IR_SINGLE_USE) && ir_definition((ir_node *)value)->kind == IR_OPERATION;
}

unsigned effects_of(ranger *engine, const ir_node *node)
{
    const ir_node *found[MAX_OPERATIONS];
    unsigned count = 0, effects = 0;
    found[count++] = node;
    for (unsigned next = 0; next < count; next++) {
        effects |= effects_own(engine, found[next]);
        for (unsigned i = 0; i < found[next]->arity; i++) {
            if (!goes_with_its_use(found[next]->operands[i]))
                continue;
            if (count == MAX_OPERATIONS)
                return EFFECT_CHECK | EFFECT_FLOAT_EXCEPTION;
            found[count++] = found[next]->operands[i];
        }
    }
    return effects;
}

unsigned effects_behind(ranger *engine, const ir_node *value)
{
    return goes_with_its_use(value) ? effects_of(engine, value) : 0;
}
