#include "passes/withheld.h"

#include "ir/order.h"
#include "ir/program.h"
#include "passes/checks/requirements.h"

/* Joins between a call and the return of its result. */
enum { TAIL_DEPTH = 2 };
/* Each sweep carries a check's influence across one more back edge. */
enum { MAX_SWEEPS = 8 };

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

static bool name_is_only_returned(const ir_node *name)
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
    /* Recursive functions get result ranges only after the early stage, when the slots are
       solved. */
    return stage != STAGE_EARLY && (name->kind == IR_CALL || name->kind == IR_PHI) &&
           name_is_only_returned(name) && comes_from_last_call(name, TAIL_DEPTH);
}

static bool rests_on_check(ranger *engine, const ir_node *name, const bool *found, bool is_first)
{
    if (name->kind != IR_OPERATION && name->kind != IR_PHI)
        return false;
    for (unsigned i = 0; i < name->arity; i++)
        if (found[name->operands[i]->id])
            return true;
    return is_first && name->op.overflow == OVERFLOW_TRAPS && check_may_fail(engine, name);
}

const bool *withheld_by_checks(ir_function *function, ranger *engine)
{
    bool *found = ARENA_NEW(ir_arena(function), bool, function->name_limit);
    for (unsigned sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        bool has_changed = false;
        for (unsigned i = 0; i < function->block_count; i++) {
            const ir_block *block = function->ordered[i];
            for (const ir_node *node = block->dead ? NULL : block->first; node; node = node->next)
                if (node->id && !found[node->id] && rests_on_check(engine, node, found, !sweep))
                    has_changed = found[node->id] = true;
        }
        if (!has_changed)
            return found;
    }
    return memset(found, true, function->name_limit);
}
