/* The edit that removes each form of check, and the assertion that `verify` makes instead. */
#include "passes/checks/removal.h"

#include "passes/checks/requirements.h"

static bool is_overflow_flag(const ir_check *check)
{
    return check->kind == CHECK_OVERFLOW_BUILTIN;
}

const ir_expr *arithmetic_in(const range_type *type, const ir_node *node)
{
    ir_function *function = node->block->function;
    const ir_expr *a = expr_value(function, node->operands[0]);
    opcode code = node->op.code;
    if (code == OP_ABS)
        return expr_unary(
            OP_CONVERT, type,
            expr_unary(OP_ABSU, type_integer(type->pool, a->op.type->precision, false), a));
    if (code == OP_NEGATE)
        return expr_unary(code, type, a);
    if (code == OP_SQUARE)
        return expr_binary(OP_MUL, type, a, a);
    return expr_binary(code, type, a, expr_value(function, node->operands[1]));
}

static void removal_apply(const ir_editor *editor, const ir_check *check)
{
    ir_node *node = check->node;
    if (check->form == FORM_BRANCH) {
        editor->fold_branch(node, check->failing->kind == EDGE_IF_FALSE);
    } else if (check->form != FORM_ARITHMETIC) {
        editor->disarm(node);
    } else if (is_overflow_flag(check)) {
        editor->replace_name(node, 0);
    } else {
        /* Under -ftrapv any signed arithmetic would be a check again. */
        const range_type *type = node->op.type;
        type = type_integer(type->pool, type->precision, check->kind != CHECK_TRAPV);
        editor->release(node);
        editor->rewrite(node, arithmetic_in(type, node));
    }
}

/* SUM modulo 2^precision of TYPE. */
static const ir_expr *sum_expression(ir_function *function, const ir_sum *sum,
                                     const range_type *type)
{
    const ir_expr *total = expr_constant(irange_constant(type, sum->constant));
    for (unsigned i = 0; i < sum->count; i++) {
        const ir_expr *value = expr_value(function, sum->addends[i].value);
        const ir_expr *factor = expr_constant(irange_constant(type, sum->addends[i].factor));
        value = expr_binary(OP_MUL, type, expr_unary(OP_CONVERT, type, value), factor);
        total = expr_binary(OP_ADD, type, total, value);
    }
    return total;
}

/* Whether the exact result of NODE's arithmetic does not fit its type. */
static const ir_expr *overflow_flag(const ir_node *node)
{
    ir_function *function = node->block->function;
    opcode code = node->op.code;
    const ir_expr *a = expr_value(function, node->operands[0]);
    const ir_expr *b = expr_value(function, node->operands[node->arity - 1]);
    if (code == OP_NEGATE || code == OP_ABS)
        return expr_binary(OP_SUB_OVERFLOWS, node->op.type, expr_constant(node->op.type->zero), a);
    return expr_binary(code == OP_ADD   ? OP_ADD_OVERFLOWS
                       : code == OP_SUB ? OP_SUB_OVERFLOWS
                                        : OP_MUL_OVERFLOWS,
                       node->op.type, a, b);
}

static void removal_assert(const ir_editor *editor, const ir_check *check)
{
    ir_node *node = check->node;
    ir_function *function = node->block->function;
    const range_type *wide = type_integer(&function->pool, LINEAR_PRECISION, false);
    const range_type *boolean = type_boolean(&function->pool), *type = node->op.type;
    if (check->form == FORM_BRANCH) {
        editor->assert_on_edge(check->failing, NULL);
    } else if (check->form != FORM_ARITHMETIC) {
        editor->assert_before(node, expr_binary(OP_LE, boolean,
                                                sum_expression(function, &check->value, wide),
                                                sum_expression(function, &check->limit, wide)));
    } else if (is_overflow_flag(check)) {
        editor->assert_after(node, expr_binary(OP_EQ, boolean, expr_value(function, node),
                                               expr_constant(type->zero)));
    } else {
        editor->assert_before(
            node, expr_binary(OP_EQ, boolean, overflow_flag(node), expr_constant(type->zero)));
    }
}

void remove_check(const pass_context *pass, const ir_check *check)
{
    (pass->unit->verify ? removal_assert : removal_apply)(pass->editor, check);
}

void remove_checks(const pass_context *pass, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++)
        remove_check(pass, checks->items[i]);
}
