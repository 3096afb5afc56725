#include "passes/withheld.h"

#include "ir/program.h"

/* Joins between a call and the return of its result. */
enum { TAIL_DEPTH = 2 };

bool withheld_step(pass_stage stage, const ir_node *name)
{
    if (stage == STAGE_LATE || name->kind != IR_OPERATION ||
        (name->op.code != OP_ADD && name->op.code != OP_SUB && name->op.code != OP_POINTER_PLUS))
        return false;
    const ir_node *counter = name->operands[0];
    return counter->kind == IR_PHI && counter->arity == 2 &&
           (counter->operands[0] == name || counter->operands[1] == name);
}

/* Whether NAME may be the result of a call to a function of this unit that ends its block. */
static bool comes_from_last_call(ir_node *name, unsigned depth)
{
    for (unsigned i = 0; name->kind == IR_PHI && depth && i < name->arity; i++)
        if (comes_from_last_call(name->operands[i], depth - 1))
            return true;
    const struct ir_call_reader *calls =
        name->kind == IR_CALL ? name->block->function->calls : NULL;
    if (!calls || !calls->callee_of(name).slot)
        return false;
    const ir_node *next = name->next;
    while (next && next->kind == IR_ASSUME)
        next = next->next;
    return !next || next->kind == IR_RETURN;
}

/* Whether NAME's one use is to be returned. */
static bool is_only_returned(const ir_node *name)
{
    for (unsigned i = 0; i <= TAIL_DEPTH && name && (name->flags & IR_SINGLE_USE); i++) {
        ir_block *block = name->block;
        if (block->succ_count != 1)
            return block->last->kind == IR_RETURN && block->last->arity &&
                   block->last->operands[0] == name;
        const ir_edge *edge = ir_succ(block, 0);
        const ir_node *phi = edge->to->first;
        while (phi && phi->kind == IR_PHI && phi->operands[ir_pred_index(edge)] != name)
            phi = phi->next;
        name = phi && phi->kind == IR_PHI ? phi : NULL;
    }
    return false;
}

bool withheld_result(pass_stage stage, ir_node *name)
{
    /* The results of such functions are known only once the unit has been solved. */
    return stage != STAGE_EARLY && (name->kind == IR_CALL || name->kind == IR_PHI) &&
           is_only_returned(name) && comes_from_last_call(name, TAIL_DEPTH);
}

bool withheld_range(const ir_node *name)
{
    return name->kind == IR_LOAD || (name->kind == IR_OPERATION && name->op.code == OP_CONVERT &&
                                     name->operands[0]->op.type == name->op.type);
}
