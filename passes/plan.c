#include "passes/plan.h"

#include "passes/dump.h"

void plan_add(edit_plan *plan, edit change)
{
    if (pass_may_edit(plan->pass))
        VECTOR_PUSH(ir_arena(plan->pass->function), plan->edits, change);
}

static void apply(const ir_editor *editor, const edit *change)
{
    ir_node *node = change->node;
    switch (change->kind) {
    case FOLD_BRANCH:
        editor->remark(node, "branch folded by value ranges");
        editor->fold_branch(node, irange_contains(change->values, 1), change->keeps);
        break;
    case PRUNE_SWITCH:
        editor->remark(node, "switch pruned by value ranges");
        editor->prune_switch(node, change->keep_case, change->keeps);
        break;
    case REPLACE_NAME:
        editor->replace_name(node, irange_low(change->values));
        break;
    case REPLACE_OPERAND:
        editor->replace_operand(node, change->operand, irange_low(change->values));
        break;
    case REWRITE:
        editor->remark(node, "statement simplified by value ranges");
        editor->rewrite(node, change->expr);
        break;
    case PUBLISH:
        editor->publish(node, change->values);
        break;
    }
}

static void dump_statement(const edit_plan *plan, const char *lead, const ir_node *node)
{
    FILE *out = plan->pass->dump;
    fprintf(out, "%s: %s", plan->name, lead);
    plan->pass->function->reader->print_statement(out, node);
    fputc('\n', out);
}

static void dump_reason(const edit_plan *plan, const edit *change)
{
    FILE *out = plan->pass->dump;
    const ir_node *node = change->node;
    if (change->kind == PUBLISH) {
        fprintf(out, "%s: Global range of ", plan->name);
        dump_name_and_range(out, node, ": ", change->values);
        return;
    }
    char lead[sizeof "Considering BB 4294967295:  "];
    snprintf(lead, sizeof lead, "Considering BB %u:  ", node->block->id);
    dump_statement(plan, lead, node);
    if (change->kind == REPLACE_OPERAND || change->kind == PRUNE_SWITCH) {
        fputs("      Operand ", out);
        dump_name_and_range(out, node->operands[change->operand], " has range: ", change->values);
    } else {
        fputs("      Expression evaluates to range: ", out);
        dump_range(out, node, change->values);
    }
}

static void dump_outcome(const edit_plan *plan, const edit *change)
{
    FILE *out = plan->pass->dump;
    if (change->kind == FOLD_BRANCH) {
        dump_statement(plan, "Branch rewritten to: ", change->node);
    } else if (change->kind == PRUNE_SWITCH) {
        dump_statement(plan, "Switch rewritten to: ", change->node);
    } else if (change->kind == REPLACE_NAME) {
        fprintf(out, "%s: Uses of ", plan->name);
        plan->pass->function->reader->print_value(out, change->node);
        fputs(" replaced by: ", out);
        num_print(out, irange_low(change->values));
        fputc('\n', out);
    } else if (change->kind != PUBLISH) {
        dump_statement(plan, "Statement rewritten to: ", change->node);
    }
}

void plan_apply(const edit_plan *plan)
{
    const pass_context *pass = plan->pass;
    for (unsigned i = 0; i < plan->edits.count; i++) {
        const edit *change = &plan->edits.items[i];
        if (pass->details)
            dump_reason(plan, change);
        apply(pass->editor, change);
        if (pass->details)
            dump_outcome(plan, change);
    }
}
