/* The ranges that cross a function's border: its parameters, and the results of its calls. */
#include "cache/calls/library.h"
#include "cache/calls/printf.h"
#include "cache/engine.h"
#include "gori/relations/implied.h"

/* Sets the call's summary, and returns the slot of its result or 0. */
static uint64_t look_up(ranger *self, ir_node *call)
{
    ir_callee callee = self->function->calls->callee_of(call);
    call_summary promised;
    if (callee.slot && self->unit) {
        call->summary = map_get(&self->unit->summaries, callee.slot);
    } else if (callee.slot && self->reach && !call->summary) {
        static const call_summary nothing;
        const call_summary *found = context_summary(self, call);
        call->summary = found || self->is_halted ? found : &nothing;
    } else if (callee.library_name && call->op.type && !call->summary &&
               library_summary(callee.library_name, call->op.type, &promised)) {
        call->summary = ARENA_COPY(ir_arena(self->function), &promised);
    }
    return callee.original_slot ? callee.original_slot : callee.slot;
}

const call_summary *calls_summary(ranger *self, ir_node *call)
{
    if (self->function->calls)
        look_up(self, call);
    return call->summary;
}

/* The part of VALUES that the arguments' ranges allow under BOUND. */
static range apply_bound(ranger *self, const ir_node *call, const result_bound *bound, range values)
{
    const range_type *type = values->type;
    linear limit;
    interval limits;
    if (!implied_result_limit(&self->query, call, bound, ir_before(call), &limit) ||
        !linear_bounds(&self->query, &limit, ir_before(call), &limits))
        return values;
    range allowed = bound->side > 0 ? irange_between(type, limits.low, type->max)
                                    : irange_between(type, type->min, limits.high);
    if (bound->only_on_success)
        allowed = range_union(allowed, irange_between(type, type->min, least_success(type) - 1));
    return range_intersect(values, allowed);
}

static range mathematical_result(ranger *self, const ir_node *call)
{
    range operands[2];
    if (!call->arity || call->arity > 2)
        return call->op.type->varying;
    for (unsigned i = 0; i < call->arity; i++) {
        if (!call->operands[i] || call->operands[i]->op.type->kind != TYPE_FLOAT)
            return call->op.type->varying;
        operands[i] = flow_at(self, call->operands[i], ir_before(call));
        if (range_is_empty(operands[i]))
            return call->op.type->empty;
    }
    const char *name = self->function->calls->callee_of(call).library_name;
    return name ? library_math(name, call->op.type, operands, call->arity) : call->op.type->varying;
}

static range compute_call(ranger *self, fact *f)
{
    ir_node *call = f->name;
    range values = range_intersect(ir_known(call), mathematical_result(self, call));
    uint64_t result_slot = look_up(self, call);
    if (result_slot && self->unit)
        values = range_intersect(values, unit_slot_values(self->unit, result_slot, values->type));
    const call_summary *summary = call->summary;
    if (summary && summary->result)
        values = range_intersect(values, unit_import(summary->result, values->type));
    for (unsigned i = 0; summary && i < summary->bound_count; i++)
        values = apply_bound(self, call, &summary->bounds[i], values);
    return result_slot || summary ? values : printf_result(&self->query, call, values);
}

/* With ir/guesses.h, strlen gives what is known of its string. */
static range compute_text_call(ranger *self, fact *f)
{
    ir_node *call = f->name;
    if (!strings_is_strlen(call))
        return compute_call(self, f);
    string_facts found =
        strings_measure(&self->query, call, call->operands[0], false, STRING_DEPTH);
    if (found.origin == STRING_MEASURED && !found.exact.invalid && found.exact.count &&
        !found.exact.constant && !call->summary) {
        call_summary *same = ARENA_NEW(ir_arena(self->function), call_summary, 1);
        same->same_as = found.source;
        call->summary = same;
    }
    return irange_clamp(ir_known(call), found.length.least, found.length.most);
}

static range compute_parameter(ranger *self, fact *f)
{
    if (!self->unit)
        return range_intersect(f->unknown, context_parameter(self, f->name));
    uint64_t number = self->function->calls->parameter_slot(f->name);
    return range_intersect(f->unknown, unit_slot_values(self->unit, number, f->name->op.type));
}

const fact_rule call_rule = {.compute = compute_call};
/* The walk along a string's writes goes round loops, and may meet the call again. */
const fact_rule text_call_rule = {.compute = compute_text_call, .is_join = true};
const fact_rule parameter_rule = {.compute = compute_parameter};
