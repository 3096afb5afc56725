/* Works out what a function's callers may rely on. */
#include "cache/solver.h"
#include "gori/expand.h"

enum { MAX_EXITS = 8, MAX_PARAMETERS = 8 };

typedef struct exit_list {
    unsigned count;
    ir_node *items[MAX_EXITS];
} exit_list;

/* False if there are too many. */
static bool list_exits(const ir_function *function, exit_list *exits)
{
    exits->count = 0;
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_block *block = function->ordered[i];
        if (block->dead || !block->last || block->last->kind != IR_RETURN)
            continue;
        if (exits->count == MAX_EXITS)
            return false;
        exits->items[exits->count++] = block->last;
    }
    return exits->count > 0;
}

/* Null if a return has no tracked value. */
static range result_of(ranger *self, const exit_list *exits)
{
    range all = NULL;
    for (unsigned i = 0; i < exits->count; i++) {
        const ir_node *exit = exits->items[i];
        ir_node *value = exit->arity ? exit->operands[0] : NULL;
        if (!value || (all && all->type != value->op.type))
            return NULL;
        range values = ranger_at(self, value, ir_before(exit));
        all = all ? range_union(all, values) : values;
    }
    return range_is_empty(all) ? NULL : all;
}

static bool holds_at_exits(ranger *self, const exit_list *exits, ir_node *parameter,
                           const result_bound *bound)
{
    for (unsigned i = 0; i < exits->count; i++) {
        ir_node *value = exits->items[i]->operands[0];
        const range_type *type = value->op.type;
        num least = bound->only_on_success ? least_success(type) : type->min;
        constraint given = {value, irange_between(type, least, type->max)};
        linear form;
        linear_set(&form, -(num)bound->side * bound->gap);
        linear_add_term(&form, value, bound->side);
        linear_add_term(&form, parameter, -bound->side);
        if (!ranger_proves(self, &form, ir_before(exits->items[i]), &given))
            return false;
    }
    return true;
}

static void bound_by_parameter(ranger *self, const exit_list *exits, ir_node *parameter,
                               unsigned index, call_summary *summary)
{
    range result = summary->result;
    bool can_fail = irange_low(result) < least_success(result->type);
    for (int side = -1; side <= 1 && summary->bound_count < MAX_RESULT_BOUNDS; side += 2) {
        result_bound bound = {side, 0, 1U << index, .only_on_success = can_fail};
        if (!holds_at_exits(self, exits, parameter, &bound))
            continue;
        result_bound stronger = bound;
        stronger.gap = side;
        if (holds_at_exits(self, exits, parameter, &stronger))
            bound = stronger;
        stronger = bound;
        stronger.only_on_success = false;
        if (can_fail && holds_at_exits(self, exits, parameter, &stronger))
            bound = stronger;
        summary->bounds[summary->bound_count++] = bound;
    }
}

static void bound_result(ranger *self, const exit_list *exits, call_summary *summary)
{
    const range_type *type = summary->result->type;
    bool exists = linear_takes(type) && type->precision > 1 && !irange_is_constant(summary->result);
    for (unsigned i = 0; exists && i < MAX_PARAMETERS; i++) {
        ir_node *parameter = self->function->calls->parameter(self->function, i, &exists);
        if (parameter && parameter->op.type->kind == type->kind)
            bound_by_parameter(self, exits, parameter, i, summary);
    }
}

static void add_output(ranger *self, const exit_list *exits, const ir_node *store,
                       unsigned argument, call_summary *summary)
{
    output out = {.argument = argument, .values = store->operands[0]->op.type->empty};
    for (unsigned i = 0; i < exits->count; i++)
        out.values = range_union(out.values, ranger_stored_at_return(self, store, exits->items[i],
                                                                     &out.may_be_unchanged));
    if (!range_is_varying(out.values))
        summary->outputs[summary->output_count++] = out;
}

static void list_outputs(ranger *self, const exit_list *exits, call_summary *summary)
{
    const ir_function *function = self->function;
    unsigned tried = 0;
    for (unsigned i = 0; i < function->block_count; i++) {
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next) {
            if (node->kind != IR_STORE || !node->operands[0])
                continue;
            int argument = function->memory->through_parameter(node);
            if (argument < 0 || argument >= MAX_PARAMETERS || (tried >> argument & 1) ||
                summary->output_count == MAX_OUTPUTS)
                continue;
            tried |= 1U << argument;
            add_output(self, exits, node, (unsigned)argument, summary);
        }
    }
}

void ranger_summarize(ranger *self)
{
    ir_function *function = self->function;
    uint64_t own_slot = function->calls && self->unit ? function->calls->own_slot(function) : 0;
    exit_list exits;
    if (!own_slot || !list_exits(function, &exits))
        return;
    call_summary summary = {.result = result_of(self, &exits)};
    if (self->effort == EFFORT_FULL) {
        if (summary.result)
            bound_result(self, &exits, &summary);
        list_outputs(self, &exits, &summary);
    }
    if ((summary.result && !range_is_varying(summary.result)) || summary.bound_count ||
        summary.output_count)
        unit_set_summary(self->unit, own_slot, &summary);
}
