#include "passes/warnings/guesses/install.h"

#include "passes/warnings/guesses/admitted.h"
#include "passes/warnings/guesses/context.h"
#include "passes/warnings/guesses/copies.h"
#include "passes/warnings/guesses/output.h"
#include "passes/warnings/guesses/selectors.h"

/* The results of strlen and strftime come from what is known of their strings. */
static range compute_call(ranger *self, fact *f)
{
    ir_node *call = f->name;
    if (copy_kind_of(call) == COPY_TIME) {
        const char *format = strings_constant(&self->query, call, 2);
        num most = format ? format_time_length(format).most : UNBOUNDED;
        return irange_clamp(call_rule.compute(self, f), 0, most);
    }
    if (!strings_is_strlen(call))
        return call_rule.compute(self, f);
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

/* A join, because the walk over a string's writes crosses back edges and may meet the call
   again. */
static const fact_rule guessed_call_rule = {.compute = compute_call, .is_join = true};

static range compute_parameter(ranger *self, fact *f)
{
    return range_intersect(f->unknown, context_parameter(self, f->name));
}

static const fact_rule *rule_for_parameters(const ranger *self)
{
    static const fact_rule from_callers = {.compute = compute_parameter};
    return context_of(self)->reach && !context_of(self)->has_arguments ? &from_callers : NULL;
}

static void summarize_call(ranger *self, ir_node *call)
{
    static const call_summary nothing;
    if (!context_of(self)->reach || call->summary)
        return;
    const call_summary *found = context_summary(self, call);
    call->summary = found || self->is_halted ? found : &nothing;
}

static range narrow_load(ranger *self, const ir_node *load, range values)
{
    values = range_intersect(values, selected_values(self, load));
    if (!context_of(self)->reach || range_is_decided(values))
        return values;
    values = range_intersect(values, record_member_loaded(self, &self->query, load));
    return admitted_pointee(self, load, values);
}

static range narrow_at(ranger *self, ir_node *name, ir_point point, range values)
{
    /* Passing null where it is forbidden is one fault, and must not hide those after it. */
    if (range_is_empty(values) && values->type->kind == TYPE_POINTER &&
        define_value(self, name) == values->type->zero)
        return values->type->zero;
    return context_of(self)->reach ? admitted_value(self, name, point, values) : values;
}

static const ranger_hooks hooks = {
    .call_rule = &guessed_call_rule,
    .parameter_rule = rule_for_parameters,
    .summarize_call = summarize_call,
    .stored_values = context_variable,
    .narrow_load = narrow_load,
    .narrow_at = narrow_at,
    .printf_reader = &usual_output.base,
};

ranger *guesses_new_ranger(ir_function *function)
{
    ranger *self = ranger_new(function, EFFORT_FULL);
    ranger_set_hooks(self, &hooks, ARENA_NEW(ir_arena(function), guess_context, 1));
    ranger_set_options(self, (ranger_options){.follows_every_load = true,
                                              .equates_loads_with_constants = true,
                                              .widens_geometric_steps = true});
    return self;
}

void guesses_look_around(ranger *self, unsigned depth, unsigned *visits_left)
{
    context_of(self)->reach = depth;
    context_of(self)->visits_left = visits_left;
}
