#include "testsuite/unit/host.h"

#include "range-ops/frange.h"
#include "testsuite/unit/reals.h"

static host_block *add_block(host_function *function)
{
    host_block *block = ARENA_NEW(host_arena(function), host_block, 1);
    block->function = function;
    block->id = function->blocks.count;
    VECTOR_PUSH(host_arena(function), function->blocks, block);
    return block;
}

void host_begin(host_function *function)
{
    *function = (host_function){0};
    add_block(function);
}

void host_release(host_function *function)
{
    arena_release(host_arena(function));
}

host_edge *host_leave(host_block *from, ir_edge_kind kind)
{
    host_edge *edge = ARENA_NEW(host_arena(from->function), host_edge, 1);
    *edge = (host_edge){.from = from, .kind = kind};
    VECTOR_PUSH(host_arena(from->function), from->succs, edge);
    return edge;
}

host_block *host_enter(host_edge *edge)
{
    host_block *block = add_block(edge->from->function);
    block->dominator = edge->from;
    host_connect(edge, block);
    return block;
}

void host_connect(host_edge *edge, host_block *to)
{
    edge->to = to;
    edge->pred_index = to->preds.count;
    VECTOR_PUSH(host_arena(to->function), to->preds, edge);
    to->dominator = host_common_dominator(to->dominator, edge->from);
}

/* A block is made after its first predecessor, and so after its dominators. */
host_block *host_common_dominator(host_block *a, host_block *b)
{
    while (a != b) {
        if (a->id > b->id)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Starts from a spanning tree, and lifts each block until no edge bypasses its parent. */
static void find_dominators(host_block **blocks, unsigned count)
{
    for (unsigned i = 1; i < count; i++)
        blocks[i]->dominator = blocks[i]->preds.items[0]->from;
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 1; i < count; i++) {
            host_block *block = blocks[i], *above = block->dominator;
            for (unsigned k = 0; k < block->preds.count; k++)
                above = host_common_dominator(above, block->preds.items[k]->from);
            changed |= above != block->dominator;
            block->dominator = above;
        }
    }
}

/* The blocks that one dominates get the numbers after its own. */
static void number_blocks(host_block **blocks, unsigned count)
{
    for (unsigned i = count - 1; i > 0; i--) {
        blocks[i]->order = blocks[i]->dominator->dominated_count + 1;
        blocks[i]->dominator->dominated_count += blocks[i]->dominated_count + 1;
    }
    for (unsigned i = 1; i < count; i++)
        blocks[i]->order += blocks[i]->dominator->order;
}

static void list_uses(const host_value *user)
{
    for (unsigned i = 0; i < user->operands.count; i++)
        VECTOR_PUSH(host_arena(user->block->function), user->operands.items[i]->users, user->block);
}

void host_finish(host_function *function)
{
    host_block **blocks = function->blocks.items;
    find_dominators(blocks, function->blocks.count);
    number_blocks(blocks, function->blocks.count);
    for (unsigned i = 0; i < function->blocks.count; i++)
        for (unsigned k = 0; k < blocks[i]->statements.count; k++)
            list_uses(blocks[i]->statements.items[k]);
}

unsigned host_retreating_edges(const host_function *function, bool only_irreducible)
{
    unsigned count = 0;
    for (unsigned i = 0; i < function->blocks.count; i++) {
        host_block *block = function->blocks.items[i];
        for (unsigned k = 0; k < block->preds.count; k++) {
            host_block *from = block->preds.items[k]->from;
            count += from->id >= block->id &&
                     (!only_irreducible || host_common_dominator(from, block) != block);
        }
    }
    return count;
}

static host_value *make_constant(range known, num number)
{
    host_value *constant = ARENA_NEW(type_arena(known->type), host_value, 1);
    constant->op.type = known->type;
    constant->kind = IR_CONSTANT;
    constant->known = known;
    constant->number = number;
    return constant;
}

host_value *host_constant(const range_type *type, num value)
{
    if (type->kind == TYPE_FLOAT)
        return host_real(type, (double)value);
    range known = irange_constant(type, value);
    return make_constant(known, irange_low(known));
}

host_value *host_real(const range_type *type, double value)
{
    num number = real_to_num(type, value);
    value = real_from_num(number);
    if (isnan(value))
        return make_constant(frange_between(type, INFINITY, -INFINITY, true), number);
    return make_constant(frange_between(type, value, value, false), number);
}

host_value *host_input(host_function *function, ir_kind kind, const range_type *type)
{
    return host_append(function->blocks.items[0], kind, type);
}

unsigned host_end_position(const host_block *block)
{
    unsigned count = block->statements.count;
    return count ? block->statements.items[count - 1]->position + 1 : 1;
}

host_value *host_append(host_block *block, ir_kind kind, const range_type *type)
{
    host_function *function = block->function;
    host_value *statement = ARENA_NEW(host_arena(function), host_value, 1);
    statement->op.type = type;
    statement->kind = kind;
    statement->block = block;
    statement->position = kind == IR_PHI || !block->id ? 0 : host_end_position(block);
    VECTOR_PUSH(host_arena(function), block->statements, statement);
    if (type) {
        VECTOR_PUSH(host_arena(function), function->names, statement);
        statement->id = function->names.count;
    }
    return statement;
}

void host_add_operand(host_value *statement, host_value *operand)
{
    VECTOR_PUSH(host_arena(statement->block->function), statement->operands, operand);
}

host_value *host_operate(host_block *block, operation op, host_value *a, host_value *b,
                         host_value *c)
{
    host_value *name = host_append(block, IR_OPERATION, op.type), *operands[] = {a, b, c};
    name->op = op;
    for (unsigned i = 0; i < MAX_ARITY && i < op_arity(op.code); i++)
        host_add_operand(name, operands[i]);
    return name;
}

host_value *host_test(host_block *block, ir_kind kind, host_value *a, opcode code, host_value *b)
{
    host_value *test = host_append(block, kind, NULL);
    test->op = (operation){.type = type_boolean(&block->function->pool), .code = code};
    host_add_operand(test, a);
    host_add_operand(test, b);
    return test;
}

bool host_range_has(range values, num value)
{
    return values->type->kind == TYPE_FLOAT ? frange_contains(values, real_from_num(value))
                                            : irange_contains(values, value);
}
