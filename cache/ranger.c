#include "cache/solver.h"
#include "gori/induction/trips.h"
#include "gori/relations/expand.h"
#include "gori/relations/implied.h"
#include "gori/sites.h"

/* The budget of steps grows with the function and with the queries, so the work stays linear in
   both.  Real programs use a small part of it. */
enum { BASE_STEPS = 20000, STEPS_PER_ITEM = 64, STEPS_PER_QUERY = 64, DEPTH_LIMIT = 256 };

static range query_flow(range_query *query, ir_node *value, ir_point point)
{
    return flow_at((ranger *)query, value, point);
}

static void query_call(range_query *query, ir_node *call)
{
    calls_summary((ranger *)query, call);
}

static bool query_is_settled(const range_query *query)
{
    return solver_is_settled((const ranger *)query);
}

ranger *ranger_new(ir_function *function, ranger_effort effort)
{
    ranger *self = ARENA_NEW(ir_arena(function), ranger, 1);
    self->query =
        (range_query){.at = query_flow, .is_settled = query_is_settled, .look_into = query_call};
    self->function = function;
    self->effort = effort;
    self->guards.query = &self->query;
    self->query.guards = effort == EFFORT_FULL ? &self->guards : NULL;
    self->lowest_level = NO_LEVEL;
    long items = (long)function->block_limit + function->name_limit;
    ranger_set_budget(self, BASE_STEPS + STEPS_PER_ITEM * items, STEPS_PER_QUERY, DEPTH_LIMIT);
    return self;
}

void ranger_set_budget(ranger *self, long steps, unsigned steps_per_query, unsigned depth)
{
    self->steps_left = steps;
    self->steps_per_query = steps_per_query;
    self->depth_limit = depth ? depth : 1;
}

void ranger_limit_waste(ranger *self, unsigned steps)
{
    prove_limit_waste(&self->guards, steps);
}

void ranger_use_unit(ranger *self, unit_facts *unit)
{
    self->unit = self->function->expects_overflow ? NULL : unit;
}

void ranger_forgive_waste(ranger *self)
{
    self->guards.debt = 0;
}

void ranger_set_hooks(ranger *self, const ranger_hooks *hooks, void *state)
{
    self->hooks = hooks;
    self->hook_state = state;
}

void ranger_set_options(ranger *self, ranger_options options)
{
    self->options = options;
}

bool ranger_ran_out(const ranger *self)
{
    return self->ran_out;
}

void ranger_prepare(ranger *self)
{
    if (!self->is_indexed)
        sites_index(self->function);
    self->is_indexed = true;
}

bool ranger_may_refine(const ir_node *value)
{
    return value->sites ||
           (value->input_sites_end && ir_is_stable_name(value) && sites_follow_inputs(value));
}

static void begin_query(ranger *self)
{
    self->steps_left += self->steps_per_query;
    if (!self->is_indexed && self->unindexed_steps > self->function->block_limit)
        ranger_prepare(self);
}

/* The full search is spent only on comparisons that a client asks about, and once on each. */
static range sharpened(ranger *self, ir_node *value, range values)
{
    name_state *state = value->state;
    if (!state || (value->kind != IR_OPERATION && value->kind != IR_BRANCH) ||
        !state->definition.rule || state->is_sharpened || !op_relation(value->op.code))
        return values;
    values = relate_comparison(self, value, values, EFFORT_FULL);
    if (!self->is_halted) {
        state->is_sharpened = true;
        state->definition.value = values;
    }
    return values;
}

range ranger_of(ranger *self, ir_node *value)
{
    begin_query(self);
    range values = NULL;
    do {
        values = define_value(self, value);
        if (self->effort == EFFORT_FULL)
            values = sharpened(self, value, values);
    } while (solver_must_retry(self));
    return values;
}

range ranger_at(ranger *self, ir_node *value, ir_point point)
{
    begin_query(self);
    range values = NULL;
    do
        values = flow_at(self, value, point);
    while (solver_must_retry(self));
    return values;
}

void ranger_look_into(ranger *self, ir_node *call)
{
    begin_query(self);
    do
        calls_summary(self, call);
    while (solver_must_retry(self));
}

static relation narrow_order(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point)
{
    begin_query(self);
    relation possible = REL_ANY;
    do
        possible = relate_order(self, a, asked, b, point, self->effort);
    while (solver_must_retry(self));
    return possible;
}

truth ranger_holds(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point)
{
    return truth_of(asked, narrow_order(self, a, asked, b, point));
}

relation ranger_order(ranger *self, ir_node *a, ir_node *b, ir_point point)
{
    return narrow_order(self, a, REL_NONE, b, point);
}

bool ranger_proves(ranger *self, const linear *form, ir_point point, const constraint *given)
{
    begin_query(self);
    bool is_proved = false;
    do
        is_proved = relate_proves(self, form, point, given);
    while (solver_must_retry(self));
    return is_proved;
}

bool ranger_shows(ranger *self, const linear *form, ir_point point)
{
    return ranger_proves(self, form, point, NULL);
}

void ranger_implied(ranger *self, ir_node *name, int side, ir_point point, implication_list *list)
{
    begin_query(self);
    do
        implied_bounds(&self->query, name, side, NULL, point, list);
    while (solver_must_retry(self));
}

num ranger_trips(ranger *self, ir_block *header)
{
    begin_query(self);
    num trips = -1;
    do
        trips = trips_at_most(&self->query, ir_read(header), 0);
    while (solver_must_retry(self));
    return trips;
}

void ranger_open(ranger *self, const linear *form, ir_point point, linear *opened)
{
    begin_query(self);
    do
        expand_form(&self->query, form, point, opened);
    while (solver_must_retry(self));
}

const node_list *ranger_find_repeats(ranger *self, const ir_node *user)
{
    begin_query(self);
    if (self->function->memory)
        memory_find_repeats(self, user);
    /* Only the test for a survived fault asks for ranges, and an unknown one fails it. */
    if (self->is_halted)
        solver_recover(self);
    return &self->repeats;
}

bool ranger_excludes(ranger *self, ir_node *value, range values, ir_point point)
{
    enum { EXCLUSION_STEPS = 24 };
    begin_query(self);
    bool is_excluded = false;
    do
        is_excluded = cases_exclude(&self->query, value, values, point, EXCLUSION_STEPS);
    while (solver_must_retry(self));
    return is_excluded;
}

range ranger_stored_at_return(ranger *self, const ir_node *store, const ir_node *exit,
                              bool *unchanged)
{
    begin_query(self);
    range values = memory_at_return(self, store, exit, unchanged);
    /* A retry would start a new search, without this one's facts, so it would halt again. */
    if (self->is_halted)
        solver_recover(self);
    return values;
}

bool ranger_enter(ranger *self, ir_block *block)
{
    block->dead = block != self->function->entry;
    for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++)
        block->dead &= edge->dead || ir_is_back_edge(edge);
    if (block->dominator && block->dominator->dead)
        block->dead = true;
    return !block->dead;
}

static bool can_choose(ir_edge *edge, range values)
{
    const ir_switch *choices = edge->from->branch->choices;
    if (edge->to != choices->fallback)
        return !range_is_empty(range_intersect(values, ir_case_values(edge)));
    for (const ir_case *choice = choices->cases; choice < choices->cases + choices->count; choice++)
        if (choice->target == edge->to && irange_meets(values, choice->low, choice->high))
            return true;
    return ir_misses_cases(choices, values);
}

void ranger_leave(ranger *self, ir_block *block)
{
    ir_node *branch = block->dead ? NULL : block->branch;
    range values = NULL;
    if (branch && branch->kind == IR_BRANCH)
        values = ranger_of(self, branch);
    else if (branch)
        values = ranger_at(self, branch->operands[0], ir_before(branch));
    if (!block->dead && (!values || range_is_varying(values)) &&
        (!branch || branch->kind == IR_BRANCH))
        return;
    for (unsigned i = 0; i < block->succ_count; i++) {
        ir_edge *edge = ir_succ(block, i);
        if (block->dead)
            edge->dead = true;
        else if (edge->kind == EDGE_IF_CASE)
            edge->dead = !can_choose(edge, values);
        else if (edge->kind == EDGE_IF_TRUE || edge->kind == EDGE_IF_FALSE)
            edge->dead = !irange_contains(values, edge->kind == EDGE_IF_TRUE);
    }
}

void ranger_walk(ranger *self, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        ranger_enter(self, self->function->ordered[i]);
        ranger_leave(self, self->function->ordered[i]);
    }
}
