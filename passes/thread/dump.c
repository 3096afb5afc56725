/* What the threader tells the dump and the user. */
#include "passes/thread/threader.h"

#include "passes/report/dump.h"

static const char *const objections[] = {
    [OBJECTION_SIZE] = "too much code to copy for how often it runs",
    [OBJECTION_LENGTH] = "too many blocks",
    [OBJECTION_UNCOPYABLE] = "a block may not be copied",
    [OBJECTION_LOOP] = "it would change the shape of a loop",
    [OBJECTION_VECTORIZER] = "the loop may yet be vectorized",
    [OBJECTION_IRREGULAR] = "an abnormal or exception edge",
    [OBJECTION_CHECK] = "a trap might be lost",
};

static void dump_path(FILE *out, const char *lead, ir_block *const *blocks, unsigned count)
{
    fprintf(out, "Thread: %s path", lead);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "%s%u", i ? "->" : " ", blocks[i]->id);
}

void threader_note_refusal(threader *self, ir_block *const *blocks, unsigned count, objection why)
{
    self->refused++;
    if (!self->pass->details)
        return;
    dump_path(self->pass->dump, "Refused", blocks, count);
    fprintf(self->pass->dump, ": %s\n", objections[why]);
}

void threader_note_thread(threader *self, ir_block *const *blocks, unsigned count,
                          const path_verdict *verdict, unsigned size)
{
    const pass_context *pass = self->pass;
    const ir_node *branch = verdict->exit->from->branch;
    self->threaded++;
    if (!pass->unit->verify)
        pass->editor->remark(branch, "jump threaded by value ranges");
    if (!pass->details)
        return;
    FILE *out = pass->dump;
    dump_path(out, pass->unit->verify ? "Asserted" : "Threaded", blocks, count);
    fprintf(out, " to %u, copying %u, past: ", verdict->exit->to->id, size);
    pass->function->reader->print_statement(out, branch);
    fputc('\n', out);
    for (unsigned i = 0; i < branch->arity; i++) {
        if (!branch->operands[i]->id)
            continue;
        fputs("      Operand ", out);
        dump_name_and_range(out, branch->operands[i], " has range: ", verdict->operands[i]);
    }
    if (branch->kind != IR_BRANCH)
        return;
    relation asked = op_relation(branch->op.code);
    relation possible = range_order(verdict->operands[0], verdict->operands[1]);
    if ((possible & asked) && (possible & ~asked))
        fputs("      Decided by a relation between the operands\n", out);
}
