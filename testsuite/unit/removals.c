#include "testsuite/unit/removals.h"

#include "passes/checks/requirements.h"

static bool is_proved(const witness *w, const ir_check *check)
{
    requirement_list open;
    return requirements_unproved(w->ranger, check, &open) && !open.count;
}

static bool examine_edge(witness *w, const host_edge *edge, const visit_list *visits)
{
    if (edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE)
        return false;
    ir_edge *failing = host_view_edge(&w->view, edge);
    ir_check check = {
        .form = FORM_BRANCH, .node = ir_read(failing->from)->branch, .failing = failing};
    if (!is_proved(w, &check))
        return false;
    for (unsigned i = 0; i < visits->count; i++)
        if (visits->items[i].left_by == edge)
            witness_fail(w, NULL, "a branch that was proved to pass has failed");
    return true;
}

static bool examine_arithmetic(witness *w, const host_value *value, const visit_list *visits)
{
    opcode code = value->op.code;
    if (value->kind != IR_OPERATION || value->op.type->kind != TYPE_INTEGER ||
        (code != OP_ADD && code != OP_SUB && code != OP_MUL) ||
        !overflow_yields_value(value->op.overflow))
        return false;
    const host_value *a = value->operands.items[0], *b = value->operands.items[1];
    ir_check check = {.form = FORM_ARITHMETIC,
                      .node = ir_definition(host_view_value(&w->view, value))};
    if (a->kind == IR_UNDEFINED || b->kind == IR_UNDEFINED || !is_proved(w, &check))
        return false;
    num (*operate)(arena *, num, num) = code == OP_ADD   ? num_add
                                        : code == OP_SUB ? num_sub
                                                         : num_mul;
    for (const visit *seen = visits->items; seen < visits->items + visits->count; seen++)
        if (seen->reached > value->position &&
            !num_eq(operate(ir_arena(&w->view), visit_value(seen, a), visit_value(seen, b)),
                    visit_value(seen, value)))
            witness_fail(w, NULL, "arithmetic that was proved to fit has wrapped");
    return true;
}

unsigned removals_examine(witness *w)
{
    const host_function *function = &w->about->function;
    unsigned proved = 0;
    for (unsigned i = 0; i < function->blocks.count; i++) {
        const host_block *block = function->blocks.items[i];
        const visit_list *visits = &w->about->log.visits[block->id];
        for (unsigned k = 0; visits->count && k < block->statements.count; k++)
            proved += examine_arithmetic(w, block->statements.items[k], visits);
        for (unsigned k = 0; visits->count && k < block->succs.count; k++)
            proved += examine_edge(w, block->succs.items[k], visits);
    }
    return proved;
}
