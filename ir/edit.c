#include "ir/edit.h"

#include "ir/build.h"

static const ir_expr *make_expr(arena *memory, ir_expr contents)
{
    return ARENA_COPY(memory, &contents);
}

const ir_expr *expr_value(ir_function *function, ir_node *value)
{
    return make_expr(ir_arena(function), (ir_expr){.value = value, .op.type = value->op.type});
}

const ir_expr *expr_constant(range constant)
{
    ir_expr leaf = {.value = ir_make_constant(constant, NULL), .op.type = constant->type};
    return make_expr(type_arena(constant->type), leaf);
}

const ir_expr *expr_unary(opcode code, const range_type *type, const ir_expr *a)
{
    return expr_binary(code, type, a, NULL);
}

const ir_expr *expr_binary(opcode code, const range_type *type, const ir_expr *a, const ir_expr *b)
{
    return make_expr(type_arena(type),
                     (ir_expr){.op = {.type = type, .code = code}, .operands = {a, b}});
}
