#include "passes/rvrp/constant-p.h"

#include "ir/order.h"

/* Blocks and statements searched after the call, and definitions followed from each operand. */
enum { MAX_DISTANCE = 256, MAX_DEPTH = 4 };

static bool is_computed_from(const ir_node *name, const ir_node *source, unsigned depth)
{
    if (!name || !depth || (name->kind != IR_OPERATION && name->kind != IR_LOAD))
        return false;
    for (unsigned i = 0; i < name->operand_count; i++)
        if (name->operands[i] == source || is_computed_from(name->operands[i], source, depth - 1))
            return true;
    return false;
}

static bool is_defined_before(const ir_node *name, const ir_node *call)
{
    return name->block == call->block ? name->position < call->position
                                      : ir_dominates(name->block, call->block);
}

/* Whether USER reads an integer that was computed from CALL's argument before CALL, and that will
   not become a constant with it, such as an entry of a table. */
static bool reads_earlier_result(ranger *engine, const ir_node *user, const ir_node *call)
{
    for (unsigned i = 0; user->kind != IR_PHI && i < user->operand_count; i++) {
        ir_node *name = user->operands[i];
        if (is_computed_from(name, call->operands[0], MAX_DEPTH) &&
            name->op.type->kind == TYPE_INTEGER && is_defined_before(name, call) &&
            !irange_is_constant(ranger_at(engine, name, ir_before(user))))
            return true;
    }
    return false;
}

static bool guards_earlier_result(ranger *engine, const ir_node *call)
{
    const ir_function *function = call->block->function;
    unsigned distance = 0;
    for (unsigned i = call->block->order;
         i <= call->block->last_dominated && ++distance < MAX_DISTANCE; i++) {
        const ir_block *block = function->ordered[i];
        for (const ir_node *user = block == call->block ? call->next : block->first;
             user && ++distance < MAX_DISTANCE; user = user->next)
            if (reads_earlier_result(engine, user, call))
                return true;
    }
    return false;
}

/* A constant replaces the name in all dominated code, and GCC then folds the call.  If that is not
   enough, the call is made false at once, before GCC finds the constant in our published ranges.
   Any other becomes false only after inlining, which may yet make it true. */
void constant_p_visit(edit_plan *plan, ranger *engine, ir_node *call)
{
    ir_node *asked = call->arity ? call->operands[0] : NULL;
    range values = asked ? ranger_at(engine, asked, ir_before(call)) : NULL;
    bool is_constant = values && irange_is_constant(values);
    if (is_constant &&
        (irange_is_constant(ranger_of(engine, asked)) || !guards_earlier_result(engine, call))) {
        if (asked->id)
            plan_add(plan, (edit){REPLACE_FROM_HERE, .node = call, .values = values});
    } else if (is_constant || (plan->pass->stands_in && plan->pass->stage != STAGE_EARLY)) {
        plan_add(plan, (edit){REPLACE_NAME, .node = call, .values = call->op.type->zero});
    }
}
