#include "passes/plan.h"

#include "passes/checks/removal.h"
#include "passes/checks/requirements.h"
#include "passes/report/dump.h"

edit_plan plan_new(const pass_context *pass, const char *name)
{
    return (edit_plan){pass, .name = name};
}

void plan_add(edit_plan *plan, edit change)
{
    if (!pass_may_edit(plan->pass))
        return;
    VECTOR_PUSH(ir_arena(plan->pass->function), plan->edits, change);
}

static void apply_removal(const pass_context *pass, const ir_check *check)
{
    if (!pass->unit->verify) {
        char text[64];
        snprintf(text, sizeof text, "%s check removed", check_kind_name(check->kind));
        pass->editor->remark(check->node, text);
        pass_count(pass, COUNT_CHECKS_REMOVED, 1);
    }
    remove_check(pass, check);
}

static void apply_reuse(const pass_context *pass, ir_node *load)
{
    ir_function *function = pass->function;
    const ir_expr *same = expr_value(function, load->same_as);
    if (pass->unit->verify)
        pass->editor->assert_after(load, expr_binary(OP_EQ, type_boolean(&function->pool),
                                                     expr_value(function, load), same));
    else
        pass->editor->rewrite(load, same);
}

static void apply(const pass_context *pass, const edit *change)
{
    const ir_editor *editor = pass->editor;
    const struct ir_check_reader *checks = pass->function->checks;
    ir_node *node = change->node;
    switch (change->kind) {
    case REMOVE_CHECK:
        apply_removal(pass, change->check);
        break;
    case REUSE_VALUE:
        apply_reuse(pass, node);
        break;
    case ALLOW_EARLY_LOAD:
        editor->allow_early_load(node);
        break;
    case SHIELD:
        editor->shield(node);
        break;
    case MAKE_RARE:
        editor->make_rare(change->check->failing);
        break;
    case FOLD_BRANCH:
        pass_count(pass, COUNT_BRANCHES_FOLDED, 1);
        if (pass->tally && checks->guards_failure(node, irange_contains(change->values, 0)))
            pass_count(pass, COUNT_CHECKS_REMOVED, 1);
        editor->remark(node, "branch folded by value ranges");
        editor->fold_branch(node, irange_contains(change->values, 1));
        break;
    case PRUNE_SWITCH:
        editor->remark(node, "switch pruned by value ranges");
        editor->prune_switch(node, change->keep_case, change->keeps_fallback);
        break;
    case REPLACE_NAME:
        editor->replace_name(node, irange_low(change->values));
        break;
    case REPLACE_OPERAND:
        editor->replace_operand(node, change->operand, irange_low(change->values));
        break;
    case REPLACE_FROM_HERE:
        editor->replace_from(node, change->operand, irange_low(change->values));
        break;
    case REPLACE_BY_ADDRESS:
        editor->replace_by_address(change->edge);
        break;
    case REWRITE:
        editor->remark(node, "statement simplified by value ranges");
        (node->kind == IR_BRANCH ? editor->rewrite_branch : editor->rewrite)(node, change->expr);
        break;
    case REFOLD:
        editor->refold(node, change->ranges);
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
    if (change->kind == REMOVE_CHECK) {
        fprintf(out, "      The %s check cannot fail\n", check_kind_name(change->check->kind));
    } else if (change->kind == REFOLD) {
        for (unsigned i = 0; i < change->ranges->count; i++) {
            const local_range *each = &change->ranges->items[i];
            fputs("      GCC's folder is told that ", out);
            dump_name_and_range(out, each->name, " has range: ", each->values);
        }
    } else if (change->kind == REUSE_VALUE) {
        fputs("      The load repeats ", out);
        plan->pass->function->reader->print_value(out, node->same_as);
        fputc('\n', out);
    } else if (change->kind == REPLACE_BY_ADDRESS) {
        fputs("      The address replaces the pointer where they are equal\n", out);
    } else if (change->kind == SHIELD) {
        fputs("      The check is hidden from GCC\n", out);
    } else if (change->kind == MAKE_RARE) {
        fputs("      The check is expected to pass\n", out);
    } else if (change->kind == ALLOW_EARLY_LOAD) {
        fputs("      The load cannot fault, so no check need hold it back\n", out);
    } else if (change->kind == REPLACE_OPERAND || change->kind == REPLACE_FROM_HERE ||
               change->kind == PRUNE_SWITCH) {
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
    } else if (change->kind == REWRITE || change->kind == REPLACE_OPERAND) {
        dump_statement(plan, "Statement rewritten to: ", change->node);
    }
}

void plan_apply(edit_plan *plan)
{
    const pass_context *pass = plan->pass;
    for (unsigned i = 0; i < plan->edits.count; i++) {
        const edit *change = &plan->edits.items[i];
        if (pass->details)
            dump_reason(plan, change);
        apply(pass, change);
        if (pass->details)
            dump_outcome(plan, change);
    }
}
