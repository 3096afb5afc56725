/* A function in memory as text, for the reports of failed tests. */
#include "testsuite/unit/host.h"
#include "testsuite/unit/reals.h"

void host_print_number(FILE *out, const range_type *type, num value)
{
    if (type->kind == TYPE_FLOAT)
        fprintf(out, "%.17g", real_from_num(value));
    else
        num_print(out, value);
}

void host_print_type(FILE *out, const range_type *type)
{
    if (type->kind == TYPE_FLOAT)
        fputs(type->format.digits == FLT_MANT_DIG ? "float" : "double", out);
    else if (type->kind == TYPE_POINTER)
        fprintf(out, "p%u", type->precision);
    else
        fprintf(out, "%c%u", type->is_signed ? 'i' : 'u', type->precision);
}

void host_print_value(FILE *out, const host_value *value)
{
    if (value->id) {
        fprintf(out, "v%u", value->id);
    } else if (value->kind == IR_CONSTANT) {
        fputs(value->op.type->kind == TYPE_FLOAT || irange_is_constant(value->known) ? "" : "&",
              out);
        host_print_number(out, value->op.type, value->number);
    } else {
        host_print_statement(out, value);
    }
}

static const char *word_for(ir_kind kind)
{
    static const char *const words[] = {
        [IR_PARAMETER] = "parameter", [IR_UNDEFINED] = "undefined",
        [IR_OPERATION] = "",          [IR_PHI] = "phi",
        [IR_CALL] = "call",           [IR_LOAD] = "load",
        [IR_STORE] = "store",         [IR_RETURN] = "return",
        [IR_OPAQUE] = "opaque",       [IR_ASSUME] = "assume ",
        [IR_BRANCH] = "if ",          [IR_SWITCH] = "switch",
    };
    return words[kind];
}

void host_print_statement(FILE *out, const host_value *statement)
{
    static const char *const rules[] = {[OVERFLOW_WRAPS] = "",
                                        [OVERFLOW_UNDEFINED] = ".undefined",
                                        [OVERFLOW_TRAPS] = ".traps",
                                        [OVERFLOW_REPORTS] = ".reports"};
    ir_kind kind = statement->kind;
    if (statement->id) {
        host_print_type(out, statement->op.type);
        fprintf(out, " v%u = ", statement->id);
    }
    fputs(word_for(kind), out);
    if (kind == IR_OPERATION || kind == IR_ASSUME || kind == IR_BRANCH)
        fprintf(out, "%s%s", op_name(statement->op.code), rules[statement->op.overflow]);
    for (unsigned i = 0; i < statement->operands.count; i++) {
        fputs(i ? ", " : " ", out);
        host_print_value(out, statement->operands.items[i]);
        if (kind == IR_PHI)
            fprintf(out, " (b%u)", statement->block->preds.items[i]->from->id);
    }
    if (statement->known) {
        fputs(" in ", out);
        range_print(out, statement->known);
    }
    if (statement->flags & IR_ABNORMAL)
        fputs(" abnormal", out);
}

static void print_edge(FILE *out, const host_edge *edge)
{
    static const char *const kinds[] = {[EDGE_ALWAYS] = "goto",
                                        [EDGE_IF_TRUE] = "then",
                                        [EDGE_IF_FALSE] = "else",
                                        [EDGE_IF_CASE] = "case",
                                        [EDGE_IRREGULAR] = "irregular"};
    const host_block *from = edge->from;
    bool is_default = edge->kind == EDGE_IF_CASE && edge == from->succs.items[0];
    fprintf(out, "  %s ", is_default ? "default" : kinds[edge->kind]);
    for (unsigned i = 0; i < from->cases.count; i++) {
        const host_case *choice = &from->cases.items[i];
        if (choice->edge != edge)
            continue;
        num_print(out, choice->low);
        fputs("..", out);
        num_print(out, choice->high);
        fputc(' ', out);
    }
    fprintf(out, "b%u", edge->to->id);
}

void host_print(FILE *out, const host_function *function)
{
    for (unsigned i = 0; i < function->blocks.count; i++) {
        const host_block *block = function->blocks.items[i];
        fprintf(out, "b%u:", block->id);
        for (unsigned k = 0; k < block->statements.count; k++) {
            fputs(k ? "\n\t" : "\t", out);
            host_print_statement(out, block->statements.items[k]);
        }
        for (unsigned k = 0; k < block->succs.count; k++)
            print_edge(out, block->succs.items[k]);
        fputc('\n', out);
    }
}
