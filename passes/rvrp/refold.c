#include "passes/rvrp/refold.h"

#include "gori/chain.h"

/* Definitions that a pattern spans. */
enum { PATTERN_DEPTH = 3 };

static opcode opcode_of(ir_node *value)
{
    return chain_continues(value) ? value->op.code : OPCODE_COUNT;
}

static bool has_operand_from(const ir_node *node, opcode code)
{
    for (unsigned i = 0; i < node->arity; i++)
        if (opcode_of(node->operands[i]) == code)
            return true;
    return false;
}

static bool compares_shift(const ir_node *node)
{
    for (unsigned i = 0; i < node->arity; i++)
        if (opcode_of(node->operands[i]) == OP_CONVERT &&
            has_operand_from(node->operands[i], OP_SHL))
            return true;
    return has_operand_from(node, OP_SHL);
}

static bool may_match(const ir_node *node)
{
    switch (node->op.code) {
    case OP_DIV:
    case OP_EXACT_DIV:
    case OP_MOD:
    case OP_SELECT:
    case OP_ROTATE_LEFT:
    case OP_ROTATE_RIGHT:
        return true;
    case OP_MUL:
    case OP_SHR:
        return ir_is_number(node->operands[1]) && has_operand_from(node, OP_ADD);
    case OP_ADD:
    case OP_SUB:
        return has_operand_from(node, OP_MUL) ||
               (ir_is_number(node->operands[1]) && has_operand_from(node, OP_CONVERT));
    default:
        return op_relation(node->op.code) && compares_shift(node);
    }
}

static void gather(ranger *engine, const ir_node *user, ir_point point, unsigned depth,
                   local_ranges *found)
{
    for (unsigned i = 0; i < user->arity; i++) {
        ir_node *name = user->operands[i];
        if (!ir_is_stable_name(name) || name->op.type->kind != TYPE_INTEGER)
            continue;
        if (ranger_may_refine(name) && found->count < MAX_LOCAL_RANGES) {
            range values = ranger_at(engine, name, point);
            if (!range_is_empty(values) && !range_within(ranger_of(engine, name), values))
                found->items[found->count++] = (local_range){name, values};
        }
        if (depth > 1 && chain_continues(name))
            gather(engine, name, point, depth - 1, found);
    }
}

const local_ranges *refold_ranges(ranger *engine, const ir_node *node)
{
    if ((node->flags & IR_FIXED_FORM) || overflow_is_checked(node->op.overflow) || !may_match(node))
        return NULL;
    local_ranges found;
    found.count = 0;
    gather(engine, node, ir_before(node), PATTERN_DEPTH, &found);
    return found.count ? ARENA_COPY(ir_arena(node->block->function), &found) : NULL;
}
