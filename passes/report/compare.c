#include "passes/report/compare.h"

#include "cache/ranger.h"
#include "passes/report/dump.h"

static const char *const kind_names[IR_SWITCH + 1] = {
    [IR_PARAMETER] = "parameter", [IR_UNDEFINED] = "undefined", [IR_PHI] = "phi",
    [IR_CALL] = "call",           [IR_LOAD] = "load",           [IR_OPAQUE] = "other",
};

/* range_within alone may say no where the two ranges hold the same values in different forms. */
static bool says_nothing_new(range theirs, range ours)
{
    return range_within(ours, theirs) || range_within(ours, range_intersect(ours, theirs));
}

static void compare_one(const pass_context *pass, ir_node *name, const ir_node *user, range ours)
{
    int kind = name->kind == IR_OPERATION ? (int)name->op.code : OPCODE_COUNT + name->kind;
    comparison *counts = &pass->unit->comparisons[kind];
    range theirs = pass->host_range(name, user);
    if (says_nothing_new(theirs, ours)) {
        if (says_nothing_new(ours, theirs))
            counts->same++;
        else
            counts->tighter++;
        return;
    }
    counts->looser++;
    if (!pass->dump)
        return;
    fputs("Compare: GCC knows more in: ", pass->dump);
    pass->function->reader->print_statement(pass->dump, user ? user : name);
    fputs("\n      ours  ", pass->dump);
    dump_name_and_range(pass->dump, name, " : ", ours);
    fputs("      GCC's ", pass->dump);
    dump_name_and_range(pass->dump, name, " : ", theirs);
}

void compare_function(const pass_context *pass, ranger *engine)
{
    for (unsigned b = 0; b < pass->function->block_count; b++) {
        const ir_block *block = pass->function->ordered[b];
        for (ir_node *node = block->dead ? NULL : block->first; node; node = node->next) {
            bool has_uses = node->kind != IR_PHI && node->kind != IR_ASSUME;
            for (unsigned i = 0; has_uses && i < node->operand_count; i++) {
                ir_node *name = node->operands[i];
                if (name && name->id)
                    compare_one(pass, name, node, ranger_at(engine, name, ir_before(node)));
            }
            if (node->id)
                compare_one(pass, node, NULL, ranger_of(engine, node));
        }
    }
}

void compare_report(FILE *out, const session *unit)
{
    fputs("ranger-compare: definition tighter same looser\n", out);
    for (unsigned kind = 0; kind < COMPARISON_KINDS; kind++) {
        const comparison *counts = &unit->comparisons[kind];
        if (counts->tighter + counts->same + counts->looser)
            fprintf(out, "ranger-compare: %s %lu %lu %lu\n",
                    kind < OPCODE_COUNT ? op_name(kind) : kind_names[kind - OPCODE_COUNT],
                    counts->tighter, counts->same, counts->looser);
    }
}
