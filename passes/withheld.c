#include "passes/withheld.h"

#include "ir/order.h"
#include "passes/checks/requirements.h"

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
