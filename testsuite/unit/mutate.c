#include "testsuite/unit/mutate.h"

#include "testsuite/unit/integer-samples.h"

enum { ATTEMPTS = 100, MAX_KIN = 6 };

/* Operators that take the same types.  A shorter list repeats its likelier members. */
static const opcode families[][MAX_KIN] = {
    {OP_LT, OP_LE, OP_GT, OP_GE, OP_EQ, OP_NE},
    {OP_ADD, OP_SUB, OP_MUL, OP_ADD, OP_SUB, OP_SUB},
    {OP_DIV, OP_MOD, OP_FLOOR_DIV, OP_CEIL_DIV, OP_EXACT_DIV, OP_SHR},
    {OP_AND, OP_OR, OP_XOR, OP_MIN, OP_MAX, OP_AND},
    {OP_SHL, OP_SHR, OP_MUL, OP_SHL, OP_SHR, OP_ROTATE_LEFT},
};

static bool change_operator(host_value *statement, uint64_t *seed)
{
    opcode old = statement->op.code;
    const range_type *type = statement->op.type;
    if (!type || type->kind != TYPE_INTEGER)
        return false;
    for (unsigned i = 0; i < sizeof families / sizeof *families * MAX_KIN; i++) {
        if (families[i / MAX_KIN][i % MAX_KIN] == old) {
            statement->op.code = families[i / MAX_KIN][random_below(seed, MAX_KIN)];
            break;
        }
    }
    return statement->op.code != old;
}

static bool change_rule(host_value *statement)
{
    if (!can_overflow(statement->op.code) || statement->op.type->kind == TYPE_FLOAT)
        return false;
    statement->op.overflow =
        statement->op.overflow == OVERFLOW_WRAPS ? OVERFLOW_UNDEFINED : OVERFLOW_WRAPS;
    return true;
}

static bool change_constant(host_value **operand, uint64_t *seed)
{
    const range_type *type = (*operand)->op.type;
    if ((*operand)->id || type->kind == TYPE_FLOAT)
        return false;
    num near = num_add(type_arena(type), (*operand)->number, random_below(seed, 2) ? 1 : -1);
    *operand = host_constant(type, random_below(seed, 3) ? near : sample_value(seed, type));
    return true;
}

static bool change_to_name(host_value *statement, unsigned index, uint64_t *seed)
{
    host_block *block = statement->block;
    host_function *function = block->function;
    unsigned position = statement->position;
    if (statement->kind == IR_PHI) {
        block = block->preds.items[index]->from;
        position = IR_BLOCK_END;
    }
    host_value **operand = &statement->operands.items[index];
    host_value *name = function->names.items[random_below(seed, function->names.count)];
    bool is_available = name->block == block
                            ? name->position < position
                            : host_common_dominator(name->block, block) == name->block;
    if (!is_available || name == *operand || name->op.type != (*operand)->op.type)
        return false;
    *operand = name;
    return true;
}

static bool change(host_value *statement, uint64_t *seed)
{
    unsigned index = random_below(seed, statement->operands.count);
    switch (random_below(seed, 4)) {
    case 0:
        return change_operator(statement, seed);
    case 1:
        return change_rule(statement);
    case 2:
        return change_constant(&statement->operands.items[index], seed);
    default:
        return change_to_name(statement, index, seed);
    }
}

void mutate(host_function *function, uint64_t *seed)
{
    for (unsigned i = 0; i < ATTEMPTS; i++) {
        const host_block *block =
            function->blocks.items[random_below(seed, function->blocks.count)];
        if (!block->statements.count)
            continue;
        host_value *statement =
            block->statements.items[random_below(seed, block->statements.count)];
        if (statement->operands.count && change(statement, seed))
            return;
    }
}
