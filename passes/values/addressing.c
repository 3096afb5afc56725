/* Finds the names that memory safety may rest on.

   Bounds checks have been removed on the strength of overflow checks: a square that did not
   overflow is not negative.  Such an overflow check must stay even if a scan says that it cannot
   fail, as another thread or process may write between the scan and the load. */
#include "passes/values/state.h"

typedef struct slice {
    arena *memory;
    bool *has;
    VECTOR(const ir_node *) pending;
} slice;

static void add(slice *s, const ir_node *name)
{
    if (!name || !name->id || s->has[name->id] || name->op.type->kind == TYPE_FLOAT)
        return;
    s->has[name->id] = true;
    VECTOR_PUSH(s->memory, s->pending, name);
}

static void add_operands(slice *s, const ir_node *node, unsigned first)
{
    for (unsigned i = first; i < node->operand_count; i++)
        add(s, node->operands[i]);
}

static void add_roots(slice *s, const ir_node *node)
{
    if (node->kind == IR_LOAD || node->kind == IR_STORE)
        add_operands(s, node, node->arity);
    else if (node->kind == IR_CALL || node->kind == IR_SWITCH ||
             (node->op.type && node->op.type->kind == TYPE_POINTER))
        add_operands(s, node, 0);
}

/* A value that an index is compared with may be what bounds it. */
static void add_compared(slice *s, const ir_node *branch)
{
    for (unsigned i = 0; branch && i < branch->arity; i++)
        if (branch->operands[i] && s->has[branch->operands[i]->id])
            add_operands(s, branch, 0);
}

static const bool *find_addressing(value_pass *self)
{
    /* Each sweep follows one more comparison. */
    enum { MAX_SWEEPS = 8 };
    const ir_function *function = self->loops.pass->function;
    const ir_check_list *checks = &self->loops.all_checks;
    slice s = {self->loops.memory,
               .has = ARENA_NEW(self->loops.memory, bool, function->name_limit)};
    for (const ir_check *check = checks->items; check < checks->items + checks->count; check++)
        if (check->form == FORM_BRANCH && check->kind != CHECK_SHIFT)
            add_operands(&s, check->node, 0);
    for (unsigned i = 0; i < function->block_count; i++)
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next)
            add_roots(&s, node);
    for (unsigned sweep = 0; s.pending.count; sweep++) {
        if (sweep == MAX_SWEEPS)
            return memset(s.has, true, function->name_limit);
        while (s.pending.count) {
            const ir_node *name = s.pending.items[--s.pending.count];
            if (name->kind == IR_OPERATION || name->kind == IR_PHI)
                add_operands(&s, name, 0);
        }
        for (unsigned i = 0; i < function->block_count; i++)
            add_compared(&s, function->ordered[i]->branch);
    }
    return s.has;
}

bool flows_into_address(value_pass *self, const ir_node *name)
{
    if (!self->addressing)
        self->addressing = find_addressing(self);
    return self->addressing[name->id];
}
