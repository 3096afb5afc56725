/* The ir_reader over a function in memory. */
#include "ir/build.h"
#include "testsuite/unit/host.h"

ir_block *host_view_block(ir_function *view, const host_block *block)
{
    return ir_block_for(view, block->id, (void *)block);
}

ir_edge *host_view_edge(ir_function *view, const host_edge *edge)
{
    return &ir_read(host_view_block(view, edge->to))->preds[edge->pred_index];
}

ir_node *host_view_value(ir_function *view, const host_value *value)
{
    if (value->kind == IR_CONSTANT)
        return ir_make_constant(range_copy(&view->pool, value->known), (void *)value);
    if (!value->id)
        return ir_read(host_view_block(view, value->block))->last;
    ir_node *name = ir_find_name(view, value->id);
    if (name)
        return name;
    name = ir_make_name(host_view_block(view, value->block), value->id,
                        type_copy(&view->pool, value->op.type), (void *)value);
    name->flags = value->flags | (value->users.count == 1 ? IR_SINGLE_USE : 0);
    if (name->block == view->entry) {
        name->kind = value->kind;
        name->known = value->known ? range_copy(&view->pool, value->known) : NULL;
    }
    return name;
}

static ir_switch *read_cases(ir_function *view, const host_block *block)
{
    ir_switch *choices = ARENA_NEW(ir_arena(view), ir_switch, 1);
    choices->count = block->cases.count;
    choices->cases = ARENA_NEW(ir_arena(view), ir_case, choices->count);
    choices->fallback = host_view_block(view, block->succs.items[0]->to);
    for (unsigned i = 0; i < choices->count; i++) {
        const host_case *choice = &block->cases.items[i];
        choices->cases[i] =
            (ir_case){choice->low, choice->high, .target = host_view_block(view, choice->edge->to)};
    }
    return choices;
}

static void read_statement(ir_block *block, host_value *statement)
{
    ir_function *view = block->function;
    host_value **operands = statement->operands.items;
    if (statement->kind == IR_ASSUME) {
        ir_assume(block, host_view_value(view, operands[0]), statement->op.code,
                  host_view_value(view, operands[1]), statement);
        return;
    }
    ir_node *name = statement->id ? host_view_value(view, statement) : NULL;
    ir_node *node = ir_append(block, name, statement->kind, statement->operands.count, statement);
    node->op = statement->op;
    node->op.type = statement->op.type ? type_copy(&view->pool, statement->op.type) : NULL;
    node->known = statement->known ? range_copy(&view->pool, statement->known) : NULL;
    for (unsigned i = 0; i < node->arity; i++)
        node->operands[i] = host_view_value(view, operands[i]);
    if (statement->kind == IR_SWITCH)
        node->choices = read_cases(view, statement->block);
}

static void read_block(ir_block *block)
{
    ir_function *view = block->function;
    const host_block *source = block->handle;
    source->function->blocks_read++;
    block->succ_count = source->succs.count;
    ir_make_preds(block, source->preds.count);
    if (block == view->entry)
        return;
    block->dominator = host_view_block(view, source->dominator);
    for (unsigned i = 0; i < source->preds.count; i++) {
        host_edge *edge = source->preds.items[i];
        block->preds[i].from = host_view_block(view, edge->from);
        block->preds[i].kind = edge->kind;
        block->preds[i].handle = edge;
    }
    for (unsigned i = 0; i < source->statements.count; i++)
        read_statement(block, source->statements.items[i]);
}

static ir_block *successor(ir_block *block, unsigned index, unsigned *pred_index)
{
    const host_edge *edge = ((const host_block *)block->handle)->succs.items[index];
    *pred_index = edge->pred_index;
    return host_view_block(block->function, edge->to);
}

static bool dominates(const ir_block *above, const ir_block *below)
{
    const host_block *top = above->handle, *bottom = below->handle;
    return top->order <= bottom->order && bottom->order <= top->order + top->dominated_count;
}

static unsigned user_blocks(const ir_node *name, ir_block **blocks, unsigned limit)
{
    const host_value *value = name->value;
    if (value->users.count > limit)
        return limit + 1;
    for (unsigned i = 0; i < value->users.count; i++)
        blocks[i] = host_view_block(name->block->function, value->users.items[i]);
    return value->users.count;
}

static bool is_unreachable(const ir_edge *edge)
{
    (void)edge;
    return false;
}

static void print_value(FILE *out, const ir_node *node)
{
    if (node->value)
        host_print_value(out, node->value);
    else
        range_print(out, node->known);
}

static void print_type(FILE *out, const ir_node *node)
{
    host_print_type(out, node->op.type);
}

static void print_statement(FILE *out, const ir_node *node)
{
    host_print_statement(out, node->statement);
}

void host_view(ir_function *view, host_function *function)
{
    static const ir_reader reader = {
        .read_block = read_block,
        .successor = successor,
        .dominates = dominates,
        .user_blocks = user_blocks,
        .is_unreachable = is_unreachable,
        .print_value = print_value,
        .print_type = print_type,
        .print_statement = print_statement,
    };
    ir_open(view, &reader, function);
    view->entry = host_view_block(view, function->blocks.items[0]);
    view->block_limit = function->blocks.count;
    view->name_limit = function->names.count + 1;
}
