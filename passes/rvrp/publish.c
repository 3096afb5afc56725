#include "passes/rvrp/publish.h"

#include "ir/order.h"

/* A sum with more uses keeps its loops from being swapped. */
enum { MAX_SUM_USES = 8 };

static bool has_operand(const ir_node *user, const ir_node *value)
{
    for (unsigned i = 0; i < user->arity; i++)
        if (user->operands[i] == value)
            return true;
    return false;
}

/* Whether PHI goes round its loop, is no counter, and starts a variable of another loop. */
static bool is_outer_sum(const ir_node *phi)
{
    if (!ir_heads_loop(phi->block))
        return false;
    for (unsigned i = 0; i < phi->arity; i++)
        if (phi->operands[i]->kind == IR_OPERATION && has_operand(phi->operands[i], phi))
            return false;
    ir_block *users[MAX_SUM_USES];
    unsigned count = phi->block->function->reader->user_blocks(phi, users, MAX_SUM_USES);
    for (unsigned i = 0; i < count && count <= MAX_SUM_USES; i++)
        for (const ir_node *inner = users[i]->first; inner && inner->kind == IR_PHI;
             inner = inner->next)
            if (users[i] != phi->block && has_operand(inner, phi) && ir_heads_loop(users[i]))
                return true;
    return false;
}

bool withheld_range(const ir_node *name)
{
    if (name->kind == IR_PHI)
        return name->block->function->may_interchange && is_outer_sum(name);
    return name->kind == IR_LOAD || (name->kind == IR_OPERATION && name->op.code == OP_CONVERT &&
                                     name->operands[0]->op.type == name->op.type);
}
