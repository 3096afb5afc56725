/* Chooses the overflow checks to hold in place; see passes/checks/hold.h. */
#include "passes/checks/hold.h"

#include "ir/order.h"
#include "passes/withheld.h"

/* Before inlining, the passes leave such a function alone.  After it, each pass looks again, as GCC
   makes new checks when it moves one onto the edges into a join. */
static bool is_due(const pass_context *pass)
{
    return pass->function->has_overflow_checks && !pass_must_wait(pass);
}

static const bool *find_operands(ir_function *function)
{
    bool *is_operand = ARENA_NEW(ir_arena(function), bool, function->name_limit);
    for (unsigned i = 0; i < function->block_count; i++)
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next)
            for (unsigned k = 0; node->kind != IR_ASSUME && k < node->operand_count; k++)
                if (node->operands[k])
                    is_operand[node->operands[k]->id] = true;
    return is_operand;
}

/* The view omits some uses, such as the pointer of an access, or the `asm` that holds a name. */
static bool may_have_unlisted_use(const ir_node *name, const bool *is_operand)
{
    ir_block *user;
    return name->op.type->kind != TYPE_INTEGER ||
           (!is_operand[name->id] && name->block->function->reader->user_blocks(name, &user, 1));
}

/* For each name, by its id: whether it is live, that is, flows into a statement other than an
   operation, a PHI or an assumption. */
static const bool *find_needed(ir_function *function)
{
    arena *memory = ir_arena(function);
    bool *is_needed = ARENA_NEW(memory, bool, function->name_limit);
    const bool *is_operand = find_operands(function);
    VECTOR(const ir_node *) users = {0};
    for (unsigned i = 0; i < function->block_count; i++) {
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next) {
            is_needed[node->id] = node->id && may_have_unlisted_use(node, is_operand);
            if (is_needed[node->id] ||
                (node->kind != IR_PHI && node->kind != IR_OPERATION && node->kind != IR_ASSUME))
                VECTOR_PUSH(memory, users, node);
        }
    }
    while (users.count) {
        const ir_node *user = users.items[--users.count];
        for (unsigned i = 0; i < user->operand_count; i++) {
            const ir_node *name = user->operands[i];
            if (!name || !name->id || is_needed[name->id])
                continue;
            is_needed[name->id] = true;
            VECTOR_PUSH(memory, users, name);
        }
    }
    return is_needed;
}

/* Holding a call's result would keep it from being a tail call. */
static bool ends_function(const ir_node *call)
{
    if (call->id)
        return name_is_only_returned(call);
    const ir_node *next = call->next;
    if (!next && call->block->succ_count == 1)
        next = ir_succ(call->block, 0)->to->first;
    return next && next->kind == IR_RETURN;
}

void hold_choose(const pass_context *pass)
{
    ir_function *function = pass->function;
    if (!is_due(pass))
        return;
    ir_order(function);
    const bool *is_needed = find_needed(function);
    for (unsigned i = 0; i < function->block_count; i++)
        for (ir_node *node = function->ordered[i]->first; node; node = node->next)
            if ((!node->id || is_needed[node->id]) && node->kind != IR_ASSUME &&
                function->checks->is_droppable_check(node) &&
                !(node->kind == IR_CALL && ends_function(node)))
                node->flags |= IR_HELD;
}

void hold_apply(const pass_context *pass)
{
    for (unsigned i = 0; is_due(pass) && i < pass->function->block_count; i++)
        for (ir_node *node = pass->function->ordered[i]->first; node; node = node->next)
            if (node->flags & IR_HELD)
                pass->editor->keep(node);
}
