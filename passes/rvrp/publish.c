#include "passes/rvrp/publish.h"

#include "ir/order.h"

/* Definitions visited for one PHI. */
enum { MAX_VISITS = 256 };

bool withheld_range(const ir_node *name)
{
    return name->kind == IR_LOAD || (name->kind == IR_OPERATION && name->op.code == OP_CONVERT &&
                                     name->operands[0]->op.type == name->op.type);
}

static bool is_sum(const ir_node *node)
{
    opcode code = node->op.code;
    return node->kind == IR_OPERATION && (code == OP_ADD || code == OP_SUB);
}

static const ir_node *unconverted(const ir_node *value)
{
    return value->kind == IR_OPERATION && value->op.code == OP_CONVERT ? value->operands[0] : value;
}

/* Whether NEXT is PHI plus or minus a loop invariant. */
static bool is_invariant_step(const ir_node *phi, const ir_node *next)
{
    next = unconverted(next);
    for (unsigned i = 0; is_sum(next) && i < 2; i++) {
        const ir_node *step = next->operands[!i];
        if (unconverted(next->operands[i]) == phi)
            return !step->id || ir_is_defined_above(step, phi->block);
    }
    return false;
}

/* Flags the sums and choices that lead from PHI to NAME.  False if none does. */
static bool mark_way_to(const ir_node *phi, ir_node *name, unsigned *visits_left)
{
    if (name == phi)
        return true;
    if (!name->id || !*visits_left || ir_is_defined_above(name, phi->block) ||
        (name->kind == IR_PHI && name->block == phi->block))
        return false;
    --*visits_left;
    opcode code = name->op.code;
    bool passes_on = name->kind == IR_PHI || is_sum(name) ||
                     (name->kind == IR_OPERATION && (code == OP_CONVERT || code == OP_MIN ||
                                                     code == OP_MAX || code == OP_SELECT));
    bool is_reached = false;
    for (unsigned i = 0; passes_on && i < name->arity; i++)
        if (name->kind != IR_PHI || !ir_is_back_edge(&name->block->preds[i]))
            is_reached |= mark_way_to(phi, name->operands[i], visits_left);
    name->flags |= is_reached ? IR_REDUCTION : 0;
    return is_reached;
}

void mark_reduction(ir_node *phi)
{
    if (phi->op.type->kind == TYPE_POINTER || !ir_heads_loop(phi->block))
        return;
    unsigned visits_left = MAX_VISITS;
    for (unsigned i = 0; i < phi->arity; i++)
        if (ir_is_back_edge(&phi->block->preds[i]) && !is_invariant_step(phi, phi->operands[i]) &&
            mark_way_to(phi, phi->operands[i], &visits_left))
            phi->flags |= IR_REDUCTION;
}
