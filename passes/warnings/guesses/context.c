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
    record_member member;
    /* Null before the first pointer. */
    referent *target;
    /* Whether the callee has just one return, and that gives RETURNED. */
    bool has_returned, moves_argument;
    pointee returned;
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

static range ask_plainly(range_query *query, ir_node *value, ir_point point)
{
    return ranger_at(((plain_query *)query)->engine, value, point);
}

static void look_plainly(range_query *query, ir_node *call)
{
    ranger_look_into(((plain_query *)query)->engine, call);
}

plain_query plain_query_of(ranger *engine)
{
    return (plain_query){
        {.at = ask_plainly, .is_settled = query_is_always_settled, .look_into = look_plainly},
        engine};
}

referent context_referent(range_query *query, const ir_node *user, ir_node *pointer)
{
    viewpoint at = viewpoint_before(query, user);
    string_facts string = strings_measure(query, user, pointer, false, 0);
    address start;
    address_of_pointer(at, pointer, &start);
    num size = address_room(at, &start, true).bounds.high;
    return (referent){string.origin == STRING_CONSTANT && string.length.most < UNBOUNDED,
                      {string.length.least, string.length.most},
                      size < UNBOUNDED ? size : 0,
                      false,
                      NULL};
}

static void add_referent(visit *v, ranger *engine, const ir_node *user, ir_node *pointer)
{
    referent found = {0};
    if (pointer && pointer->op.type->kind == TYPE_POINTER) {
        if (ir_is_number(pointer))
            return;
        plain_query plain = plain_query_of(engine);
        found = context_referent(&plain.query, user, pointer);
    }
    const referent *old = v->target ? v->target : &found;
    referent both = {
        old->is_literal && found.is_literal,
        {num_min(old->length.low, found.length.low), num_max(old->length.high, found.length.high)},
        old->room && found.room ? num_max(old->room, found.room) : 0,
        false,
        NULL};
    v->target = ARENA_COPY(ir_arena(v->home->function), &both);
}

/* Whether EXIT returns a pointer that lies a fixed distance past a parameter. */
static bool returns_moved_argument(ranger *engine, const ir_node *exit, pointee *place)
{
    ir_node *result = ir_returned_value(exit);
    if (!result || result->op.type->kind != TYPE_POINTER)
        return false;
    ir_function *function = exit->block->function;
    plain_query plain = plain_query_of(engine);
    viewpoint at = viewpoint_before(&plain.query, exit);
    address end;
    address_of_pointer(at, result, &end);
    interval moved = offset_bounds(at, &end.offset);
    if (!end.root || moved.low != moved.high || moved.low <= 0 || moved.low > INT32_MAX)
        return false;
    bool exists = true;
    for (*place = (pointee){0, (int64_t)moved.low}; exists; place->argument++)
        if (function->calls->parameter(function, place->argument, &exists) == end.root)
            return true;
    return false;
}

static void add_return(visit *v, ranger *engine, const ir_node *exit)
{
    add_referent(v, engine, exit, ir_returned_value(exit));
    v->moves_argument = !v->has_returned && returns_moved_argument(engine, exit, &v->returned);
    v->has_returned = true;
}

/* A ranger for the callee with the call's arguments, which has marked its dead edges. */
static ranger *enter_callee(ir_function *function, const visit *v)
{
    ranger *engine = ranger_for(function, v);
    context_of(engine)->has_arguments = true;
    bool exists = true;
    for (unsigned i = 0; exists && i < MAX_ARGUMENTS; i++) {
        ir_node *parameter = function->calls->parameter(function, i, &exists);
        if (parameter && v->arguments[i] && !range_is_empty(v->arguments[i]))
            parameter->known = unit_import_converted(v->arguments[i], parameter->op.type);
    }
    ranger_prepare(engine);
    ranger_walk(engine, function->block_count);
    return engine;
}

static void summarize_callee(ir_function *function, const ir_node *user, unsigned operand,
                             void *data)
{
    (void)user, (void)operand;
    visit *v = data;
    ranger *engine = enter_callee(function, v);
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_node *exit = ir_live_return(function->ordered[i]);
        if (exit)
            add_return(v, engine, exit);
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

static visit visit_of_call(ranger *self, range_query *query, const ir_node *call)
{
    visit v = {.home = self, .guesses = context_of(self)->variables};
    for (unsigned i = 0; i < call->arity && i < MAX_ARGUMENTS; i++)
        if (call->operands[i] && call->operands[i]->op.type->kind != TYPE_POINTER)
            v.arguments[i] = query_at(query, call->operands[i], ir_before(call));
    return v;
}

static void read_returned_member(ir_function *function, const ir_node *user, unsigned operand,
                                 void *data)
{
    (void)user, (void)operand;
    visit *v = data;
    ranger *engine = enter_callee(function, v);
    plain_query plain = plain_query_of(engine);
    v->values = v->member.type->empty;
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_node *exit = ir_live_return(function->ordered[i]);
        if (exit)
            v->values = range_union(v->values,
                                    record_member_returned(engine, &plain.query, exit, v->member));
    }
}

range context_returned_member(ranger *self, range_query *query, const ir_node *call,
                              record_member member)
{
    visit v = visit_of_call(self, query, call);
    v.member = member;
    v.values = member.type->varying;
    if (may_visit(self))
        self->function->guesses->visit_callee(call, CALLEE_BLOCKS, read_returned_member, &v);
    return v.values;
}

const call_summary *context_summary(ranger *self, ir_node *call)
{
    visit v = visit_of_call(self, &self->query, call);
    /* The summary is cached, so it must not depend on the solver's guess in an unsolved cycle. */
    if (!solver_is_settled(self))
        memset(v.arguments, 0, sizeof v.arguments);
    if (may_visit(self)) {
        self->function->guesses->visit_callee(call, CALLEE_BLOCKS, summarize_callee, &v);
        /* A callee without a body does not count as a visit. */
        *context_of(self)->visits_left += !v.summary;
    }
    if (v.summary && v.moves_argument && call->operands[v.returned.argument]) {
        ir_address place = {.pointer = call->operands[v.returned.argument],
                            .offset = {.constant = v.returned.offset},
                            .part_size = SIZE_UNKNOWN};
        v.summary->target.place = ARENA_COPY(ir_arena(self->function), &place);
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
