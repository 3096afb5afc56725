#include "ir/build.h"

void ir_open(ir_function *function, const ir_reader *reader, void *host)
{
    *function = (ir_function){.reader = reader, .host = host};
}

void ir_close(ir_function *function)
{
    arena_release(ir_arena(function));
}

ir_block *ir_block_for(ir_function *function, unsigned id, void *handle)
{
    ir_block *block = map_get(&function->blocks, id);
    if (!block) {
        block = arena_alloc(ir_arena(function), sizeof *block);
        *block = (ir_block){.function = function, .id = id, .handle = handle};
        map_add(&function->blocks, ir_arena(function), id, block);
    }
    return block;
}

void ir_make_preds(ir_block *block, unsigned count)
{
    block->pred_count = count;
    block->preds = arena_alloc(ir_arena(block->function), count * sizeof(ir_edge));
    for (unsigned i = 0; i < count; i++)
        block->preds[i] = (ir_edge){.to = block};
}

static ir_node *make_node(arena *memory)
{
    /* Copying a blank node compiles to a few vector moves; clearing one compiles to a slow string
       instruction. */
    static const ir_node blank;
    return ARENA_COPY(memory, &blank);
}

ir_node *ir_make_name(ir_block *block, unsigned id, const range_type *type, void *value)
{
    ir_function *function = block->function;
    ir_node *name = make_node(ir_arena(function));
    name->op.type = type;
    name->id = id;
    name->block = block;
    name->value = value;
    map_add(&function->names, ir_arena(function), id, name);
    return name;
}

ir_node *ir_make_constant(range values, void *value)
{
    ir_node *constant = make_node(type_arena(values->type));
    constant->op.type = values->type;
    constant->kind = IR_CONSTANT;
    constant->known = values;
    constant->value = value;
    return constant;
}

ir_node *ir_append(ir_block *block, ir_node *name, ir_kind kind, unsigned count, void *statement)
{
    arena *memory = ir_arena(block->function);
    ir_node *node = name ? name : make_node(memory);
    node->kind = kind;
    node->block = block;
    node->statement = statement;
    node->arity = node->operand_count = count;
    /* With a constant size, the memset is expanded inline. */
    if (count <= 2)
        node->operands = ARENA_NEW(memory, ir_node *, 2);
    else
        node->operands = ARENA_NEW(memory, ir_node *, count);
    if (kind != IR_PHI)
        node->position = block->last ? block->last->position + 1 : 1;
    if (kind == IR_BRANCH || kind == IR_SWITCH)
        block->branch = node;
    *(block->last ? &block->last->next : &block->first) = node;
    block->last = node;
    return node;
}

void ir_assume(ir_block *block, ir_node *a, opcode code, ir_node *b, void *statement)
{
    ir_node *fact = ir_append(block, NULL, IR_ASSUME, 2, statement);
    fact->op = (operation){.type = type_boolean(&block->function->pool), .code = code};
    fact->operands[0] = a;
    fact->operands[1] = b;
    fact->next_assumption = block->assumptions;
    block->assumptions = fact;
}

static bool is_nonnull_test(const ir_node *fact, const ir_node *pointer)
{
    return fact->operands[0] == pointer && fact->op.code == OP_NE && fact->operand_count == 2 &&
           fact->operands[1]->known == pointer->op.type->zero;
}

void ir_assume_nonnull(ir_block *block, ir_node *pointer, ir_node *const *sizes,
                       unsigned size_count, void *statement)
{
    /* A repeated fact is harmless, so a long block is not searched to its start. */
    enum { SEARCH_LIMIT = 8 };
    const range_type *type = pointer->op.type;
    if (!ir_is_stable_name(pointer) || pointer->known == type->nonzero)
        return;
    const ir_node *fact = block->assumptions;
    for (unsigned i = 0; fact && i < SEARCH_LIMIT; i++, fact = fact->next_assumption)
        if (is_nonnull_test(fact, pointer))
            return;
    ir_function *function = block->function;
    if (!function->null || function->null->op.type != type)
        function->null = ir_make_constant(type->zero, NULL);
    ir_assume(block, pointer, OP_NE, function->null, statement);
    if (!size_count)
        return;
    ir_node *added = block->last;
    ir_node **operands = ARENA_NEW(ir_arena(function), ir_node *, 2 + size_count);
    memcpy(operands, added->operands, 2 * sizeof *operands);
    memcpy(operands + 2, sizes, size_count * sizeof *operands);
    added->operands = operands;
    added->operand_count += size_count;
}

void ir_assume_index(ir_block *block, ir_node *index, ir_node *bound, bool is_past_end,
                     void *statement)
{
    if (!index || !bound || !ir_is_stable_name(index) ||
        index->op.type->precision > bound->op.type->precision)
        return;
    const range_type *type = index->op.type;
    if (type == bound->op.type) {
        ir_assume(block, index, is_past_end ? OP_LT : OP_LE, bound, statement);
        return;
    }
    num last = irange_high(ir_known(bound)) - is_past_end;
    if (!ir_is_number(bound) || last < 0 || last > bound->op.type->max / 2)
        return;
    if (type->is_signed)
        ir_assume(block, index, OP_GE, ir_make_constant(type->zero, NULL), statement);
    if (last < type->max)
        ir_assume(block, index, OP_LE, ir_make_constant(irange_constant(type, last), NULL),
                  statement);
}
