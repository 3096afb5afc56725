/* The ranges that come from other functions: those of parameters, and of the results of calls. */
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
    } else if (callee.slot && self->hooks) {
        self->hooks->summarize_call(self, call);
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

/* Returning a constant needs a stack frame, and mutually recursive functions may rely on using
   none. */
static bool would_lose_tail_call(const ir_function *function, const ir_node *call, range values)
{
    tail_use use = function->keeps_tail_calls ? function->calls->tail_use_of(call) : TAIL_NONE;
    return use == TAIL_TESTED || (use == TAIL_RETURNED && range_is_one_number(values));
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
    if (result_slot && would_lose_tail_call(self->function, call, values))
        return values->type->varying;
    if (result_slot || summary)
        return values;
    return printf_result(self->hooks ? self->hooks->printf_reader : &printf_literals, &self->query,
                         call, values);
}

static range compute_parameter(ranger *self, fact *f)
{
    uint64_t number = self->function->calls->parameter_slot(f->name);
    return range_intersect(f->unknown, unit_slot_values(self->unit, number, f->name->op.type));
}

const fact_rule call_rule = {.compute = compute_call};
const fact_rule parameter_rule = {.compute = compute_parameter};
