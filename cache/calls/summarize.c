/* Works out what a function's callers may rely on. */
#include "cache/engine.h"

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
        ir_node *exit = ir_live_return(function->ordered[i]);
        if (!exit)
            continue;
        if (exits->count == MAX_EXITS)
            return false;
        exits->items[exits->count++] = exit;
    }
    return exits->count > 0;
}

/* Null if a return has no tracked value. */
static range result_of(ranger *self, const exit_list *exits)
{
    range all = NULL;
    for (unsigned i = 0; i < exits->count; i++) {
        const ir_node *exit = exits->items[i];
        ir_node *value = ir_returned_value(exit);
        if (!value || (all && all->type != value->op.type))
            return NULL;
        range values = ranger_at(self, value, ir_before(exit));
        all = all ? range_union(all, values) : values;
    }
    return !all || range_is_empty(all) ? NULL : all;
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
        result_bound bound = {side, 0, 1U << index, can_fail, parameter->op.type->varying};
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
        if (parameter && parameter->op.type->kind == type->kind && linear_takes(parameter->op.type))
            bound_by_parameter(self, exits, parameter, i, summary);
    }
}

static void add_output(ranger *self, const exit_list *exits, const ir_node *store, pointee place,
                       bool is_restricted, call_summary *summary)
{
    output out = {.place = place, .values = store->operands[0]->op.type->empty};
    for (unsigned i = 0; i < exits->count; i++)
        out.values = range_union(out.values, ranger_stored_at_return(self, store, exits->items[i],
                                                                     &out.may_be_unchanged));
    /* `restrict` promises nothing on a path that does not use the pointer. */
    if (!range_is_varying(out.values) && !(is_restricted && out.may_be_unchanged))
        summary->outputs[summary->output_count++] = out;
}

static void list_outputs(ranger *self, const exit_list *exits, call_summary *summary)
{
    const ir_function *function = self->function;
    pointee tried[MAX_OUTPUTS];
    unsigned count = 0;
    for (unsigned i = 0; i < function->block_count; i++) {
        for (const ir_node *node = function->ordered[i]->first; node; node = node->next) {
            pointee *place = &tried[count];
            bool is_restricted = false;
            if (node->kind != IR_STORE || !node->operands[0] ||
                node->operands[0]->op.type->kind == TYPE_POINTER ||
                !function->memory->through_parameter(node, place, &is_restricted))
                continue;
            const pointee *same = tried;
            while (same->argument != place->argument || same->offset != place->offset)
                same++;
            if (same != place)
                continue;
            add_output(self, exits, node, *place, is_restricted, summary);
            if (++count == MAX_OUTPUTS)
                return;
        }
    }
}

bool summary_of_function(ranger *self, call_summary *summary)
{
    exit_list exits;
    if (!list_exits(self->function, &exits))
        return false;
    *summary = (call_summary){.result = result_of(self, &exits)};
    if (self->effort == EFFORT_FULL) {
        if (summary->result)
            bound_result(self, &exits, summary);
        list_outputs(self, &exits, summary);
    }
    return (summary->result && !range_is_varying(summary->result)) || summary->bound_count ||
           summary->output_count;
}

range ranger_result(ranger *self)
{
    exit_list exits;
    return list_exits(self->function, &exits) ? result_of(self, &exits) : NULL;
}

void ranger_summarize(ranger *self)
{
    ir_function *function = self->function;
    uint64_t own_slot = function->calls && self->unit ? function->calls->own_slot(function) : 0;
    call_summary summary;
    /* A caller may have a check that is there to catch the overrun. */
    if (own_slot && summary_of_function(self, &summary) && !function->assumes_no_overrun)
        unit_set_summary(self->unit, own_slot, &summary);
}
