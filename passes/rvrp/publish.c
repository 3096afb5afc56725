#include "passes/rvrp/publish.h"

#include "ir/order.h"

static bool has_operand(const ir_node *user, const ir_node *value)
{
    for (unsigned i = 0; i < user->arity; i++)
        if (user->operands[i] == value)
            return true;
    return false;
}

/* Whether NAME carries a value round a loop, and is not updated by an operation on itself. */
static bool is_irregular_variable(const ir_node *name)
{
    if (name->kind != IR_PHI || !ir_heads_loop(name->block))
        return false;
    for (unsigned i = 0; i < name->arity; i++)
        if (name->operands[i]->kind == IR_OPERATION && has_operand(name->operands[i], name))
            return false;
    return true;
}

bool withheld_range(const ir_node *name)
{
    for (unsigned i = 0; name->kind == IR_PHI && i < name->arity; i++)
        if (is_irregular_variable(name->operands[i]))
            return true;
    return is_irregular_variable(name) || name->kind == IR_LOAD ||
           (name->kind == IR_OPERATION && name->op.code == OP_CONVERT &&
            name->operands[0]->op.type == name->op.type);
}
