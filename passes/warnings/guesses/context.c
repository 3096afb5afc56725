#include "passes/warnings/guesses/context.h"

#include "cache/solver.h"
#include "passes/warnings/guesses/admitted.h"
#include "passes/warnings/guesses/install.h"
#include "passes/warnings/guesses/strings.h"

/* Blocks in a callee, and calls or stores of one value. */
enum { CALLEE_BLOCKS = 48, MAX_SOURCES = 24, MAX_ARGUMENTS = 8 };

/* The range that a variable is assumed to have while its stores are being analysed. */
typedef struct variable_guess {
    uint64_t slot;
    range values;
    const struct variable_guess *outer;
} variable_guess;

typedef struct visit {
    ranger *home;
    range arguments[MAX_ARGUMENTS];
    call_summary *summary;
    range values;
    /* Null before the first pointer. */
    referent *target;
    const variable_guess *guesses;
} visit;

static ranger *ranger_for(ir_function *function, const visit *v)
{
    const guess_context *home = context_of(v->home);
    ranger *engine = guesses_new_ranger(function);
    guesses_look_around(engine, home->reach - 1, home->visits_left);
    context_of(engine)->variables = v->guesses;
    return engine;
}

typedef struct plain_query {
    range_query query;
    ranger *engine;
} plain_query;

static range ask_plainly(range_query *query, ir_node *value, ir_point point)
{
    return ranger_at(((plain_query *)query)->engine, value, point);
}

static plain_query plain_query_of(ranger *engine)
{
    return (plain_query){{.at = ask_plainly, .is_settled = query_is_always_settled}, engine};
}

static void add_referent(visit *v, ranger *engine, const ir_node *user, ir_node *pointer)
{
    referent found = {0};
    if (pointer && pointer->op.type->kind == TYPE_POINTER) {
        if (ir_is_number(pointer))
            return;
        plain_query plain = plain_query_of(engine);
        viewpoint at = viewpoint_before(&plain.query, user);
        string_facts string = strings_measure(at.query, user, pointer, false, 0);
        address start;
        address_of_pointer(at, pointer, &start);
        num size = address_room(at, &start, true).bounds.high;
        found = (referent){string.origin == STRING_CONSTANT && string.length.most < UNBOUNDED,
                           {string.length.least, string.length.most},
                           size < UNBOUNDED ? size : 0};
    }
    const referent *old = v->target ? v->target : &found;
    referent both = {
        old->is_literal && found.is_literal,
        {num_min(old->length.low, found.length.low), num_max(old->length.high, found.length.high)},
        old->room && found.room ? num_max(old->room, found.room) : 0};
    v->target = ARENA_COPY(ir_arena(v->home->function), &both);
}

static void summarize_callee(ir_function *function, const ir_node *user, unsigned operand,
                             void *data)
{
    (void)user, (void)operand;
    visit *v = data;
    ranger *engine = ranger_for(function, v);
    context_of(engine)->has_arguments = true;
    bool exists = true;
    for (unsigned i = 0; exists && i < MAX_ARGUMENTS; i++) {
        ir_node *parameter = function->calls->parameter(function, i, &exists);
        if (parameter && v->arguments[i] && !range_is_empty(v->arguments[i]))
            parameter->known = unit_import_converted(v->arguments[i], parameter->op.type);
    }
    ranger_prepare(engine);
    for (unsigned i = 0; i < function->block_count; i++) {
        ranger_enter(engine, function->ordered[i]);
        ranger_leave(engine, function->ordered[i]);
        const ir_node *exit = ir_live_return(function->ordered[i]);
        if (exit)
            add_referent(v, engine, exit, ir_returned_value(exit));
    }
    call_summary found = {0};
    summary_of_function(engine, &found);
    if (v->target)
        found.target = *v->target;
    plain_query plain = plain_query_of(engine);
    range_pool *home = &v->home->function->pool;
    found.admissions = admissions_of(function, &plain.query, home);
    v->summary = ARENA_NEW(&home->memory, call_summary, 1);
    summary_copy(home, &found, v->summary);
}

static bool may_visit(const ranger *self)
{
    const guess_context *context = context_of(self);
    return context->reach && *context->visits_left && !self->is_halted && (*context->visits_left)--;
}

const call_summary *context_summary(ranger *self, ir_node *call)
{
    visit v = {.home = self, .guesses = context_of(self)->variables};
    for (unsigned i = 0; i < call->arity && i < MAX_ARGUMENTS; i++)
        if (call->operands[i] && call->operands[i]->op.type->kind != TYPE_POINTER)
            v.arguments[i] = flow_at(self, call->operands[i], ir_before(call));
    /* The summary is cached, so it must not depend on the solver's guess in an unsolved cycle. */
    if (!solver_is_settled(self))
        memset(v.arguments, 0, sizeof v.arguments);
    if (may_visit(self)) {
        self->function->guesses->visit_callee(call, CALLEE_BLOCKS, summarize_callee, &v);
        /* A callee without a body does not count as a visit. */
        *context_of(self)->visits_left += !v.summary;
    }
    return v.summary;
}

static void add_source(ir_function *function, const ir_node *user, unsigned operand, void *data)
{
    visit *v = data;
    const range_type *type = v->values->type;
    ir_node *value = user && operand < user->arity ? user->operands[operand] : NULL;
    if (type->kind == TYPE_POINTER) {
        if (!v->target || v->target->is_literal || v->target->room)
            add_referent(v, ranger_for(function, v), user, value);
    } else if (!value) {
        v->values = type->varying;
    } else if (!range_is_varying(v->values)) {
        range values = ranger_tightest(ranger_for(function, v), value, ir_before(user));
        v->values = range_union(v->values, unit_import_converted(values, type));
    }
}

static bool visit_sources(ranger *self, const ir_node *value, visit *v)
{
    return may_visit(self) &&
           self->function->guesses->visit_sources(value, MAX_SOURCES, add_source, v);
}

range context_parameter(ranger *self, ir_node *parameter)
{
    const range_type *type = parameter->op.type;
    visit v = {.home = self, .values = type->empty, .guesses = context_of(self)->variables};
    if (type->kind == TYPE_POINTER && !self->function->guesses->points_at_bytes(parameter))
        return type->varying;
    if (!visit_sources(self, parameter, &v))
        return type->varying;
    if (v.target) {
        call_summary *summary = ARENA_NEW(ir_arena(self->function), call_summary, 1);
        summary->target = *v.target;
        parameter->summary = summary;
    }
    return range_is_empty(v.values) ? type->varying : v.values;
}

/* By induction: if every store stays within the assumed range, that range is an invariant. */
range context_variable(ranger *self, const ir_node *load, const ir_place *place)
{
    enum { MAX_PASSES = 4 };
    const range_type *type = load->op.type;
    for (const variable_guess *guess = context_of(self)->variables; guess; guess = guess->outer)
        if (guess->slot == place->slot)
            return unit_import(guess->values, type);
    variable_guess guess = {place->slot, table_values(self, load, place),
                            context_of(self)->variables};
    /* One element's initial value says nothing about the other elements, which a store may read. */
    if (place->offset.count || place->size != place->object_size)
        guess.values = type->varying;
    for (unsigned i = 0; i < MAX_PASSES && type->kind != TYPE_POINTER; i++) {
        visit v = {.home = self, .values = type->empty, .guesses = &guess};
        if (!visit_sources(self, load, &v))
            break;
        if (range_within(v.values, guess.values))
            return v.values;
        guess.values = range_widen(guess.values, range_union(guess.values, v.values), NULL, 0);
    }
    return type->varying;
}
