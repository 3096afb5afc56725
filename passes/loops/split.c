/* Loop splitting.  A test such as `i > 0` or `i + 1 < n` differs only in a loop's first or last few
   iterations, its borders.  This finds such tests, and the middle iterations that need none of
   them. */
#include "passes/loops/plan.h"

enum {
    /* A border has at most this many iterations, and a loop must be able to run more to be
       split. */
    BORDER = 16,
    MAX_PIECES = 8,
    MAX_EXPANSIONS = 16,
};

/* The iterations from FIRST up to END, in which a test has a known outcome. */
typedef struct stretch {
    version_scope *scope;
    ir_point point;
    const poly *first, *end;
    /* A score for being the middle and not a border.  It must be positive. */
    int likeness;
    bool is_bounded;
    /* Further forms that must not be negative in these iterations. */
    unsigned count;
    const poly *pieces[MAX_PIECES];
} stretch;

static const poly *greatest(version_scope *scope, const poly *a, const poly *b)
{
    return poly_times(form_derived(scope, OP_MIN, poly_times(a, -1), poly_times(b, -1)), -1);
}

static const poly *least(version_scope *scope, const poly *a, const poly *b)
{
    return a ? form_derived(scope, OP_MIN, a, b) : b;
}

/* The number of iterations I, from 0 on, for which STRIDE * I <= ROOM. */
static const poly *iterations_within(version_scope *scope, const poly *room, const poly *stride)
{
    const poly *past = poly_add(room, stride, 1), *whole = poly_divide(past, stride);
    return whole ? whole : form_derived(scope, OP_DIV, past, stride);
}

static bool is_near_start(const poly *iteration)
{
    return poly_is_number(iteration) && iteration->constant <= BORDER;
}

static bool is_near_end(version_scope *scope, const poly *iteration)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (exit->kind != EXIT_COMPUTABLE)
            continue;
        const poly *gap =
            poly_add(iterations_within(scope, exit->room, exit->stride), iteration, -1);
        if (poly_is_number(gap) && gap->constant <= BORDER)
            return true;
    }
    return false;
}

/* Whether P depends on a value computed in the outer loop.  Such a loop is usually a sliding
   window, too short to split. */
static bool slides(const version_scope *scope, const poly *p)
{
    const variable *v;
    FOR_EACH_VARIABLE (v, p)
        if (scope->loop->outer && v->name && v->name->id && !v->place &&
            loop_has(scope->owner, scope->loop->outer, v->name->block) && v->name->kind != IR_LOAD)
            return true;
    return false;
}

static bool add_piece(stretch *s, const poly *p)
{
    if (s->count == MAX_PIECES)
        return false;
    s->pieces[s->count++] = p;
    return true;
}

/* P in terms of the iteration number.  Adds to S what keeps the expanded arithmetic from
   wrapping. */
static const poly *over_iteration(stretch *s, const poly *p)
{
    version_scope *scope = s->scope;
    for (unsigned i = 0; i < MAX_EXPANSIONS; i++) {
        variable *v = form_latest(p);
        if (!v || !v->name)
            return p;
        const poly *form = definition_of(scope, v);
        const range_type *type = v->name->op.type;
        if (!form ||
            !(definition_stays_within(scope, v, -1) || add_piece(s, poly_plus(form, -type->min))) ||
            !(definition_stays_within(scope, v, 1) ||
              bounds_require(scope, poly_add(number(scope, type->max), form, -1), s->point)))
            return NULL;
        p = poly_substitute(p, v, form);
    }
    return NULL;
}

static bool cut(stretch *s, const poly *iteration, bool is_first)
{
    bool is_early = is_near_start(iteration),
         is_late = !is_early && is_near_end(s->scope, iteration);
    if (!iteration || (is_first ? is_late : is_early) || slides(s->scope, iteration))
        return false;
    s->likeness += is_early || is_late ? 2 : 0;
    s->is_bounded = true;
    if (is_first)
        return (s->first = greatest(s->scope, s->first, iteration));
    return (s->end = least(s->scope, s->end, iteration));
}

static bool keep_within(stretch *s, const poly *p, bool is_nonzero)
{
    version_scope *scope = s->scope;
    const poly *start,
        *step = poly_split(over_iteration(s, p), iteration_of(scope, scope->loop), &start);
    if (!poly_is_number(step) || !form_is_fixed(start))
        return false;
    num rise = step->constant;
    if (!rise) {
        VECTOR_PUSH(scope->memory, scope->conditions, condition_of_test(start, is_nonzero));
        return start->count;
    }
    if (is_nonzero) {
        const poly *zero = poly_divide(start, poly_times(step, -1));
        if (is_near_start(zero))
            return cut(s, poly_plus(zero, 1), true);
        return zero && is_near_end(scope, zero) && cut(s, zero, false);
    }
    if (start->constant >= LOOSE_LIMIT)
        return bounds_require(scope, p, s->point);
    if (rise < 0)
        return cut(s, iterations_within(scope, start, poly_times(step, -1)), false);
    return cut(s, iterations_within(scope, poly_add(number(scope, -1), start, -1), step), true);
}

static bool has_access(const ir_edge *edge)
{
    for (const ir_node *node = edge->to->first; node && edge->to->pred_count == 1;
         node = node->next)
        if (node->kind == IR_LOAD || node->kind == IR_STORE)
            return true;
    return false;
}

/* Narrows S to the iterations that take EDGE, if those look like the middle. */
static bool follow(stretch *s, const ir_edge *edge, const ir_edge *other)
{
    requirement_list list;
    requirements_of_outcome(edge->from->branch, edge->kind == EDGE_IF_TRUE, &list);
    s->likeness = has_access(edge) - has_access(other);
    for (const requirement *item = list.items; item < list.items + list.count; item++) {
        bool is_nonzero = item->kind == REQUIRE_NONZERO;
        if (!(is_nonzero || item->kind == REQUIRE_NONNEGATIVE) ||
            !keep_within(s, form_of_linear(s->scope, &item->form), is_nonzero))
            return false;
        for (unsigned tried = 0; s->count; tried++)
            if (tried == MAX_PIECES || !keep_within(s, s->pieces[--s->count], false))
                return false;
    }
    return s->is_bounded && s->likeness > 0;
}

static void drop_test(version_scope *scope, loop_middle *middle, ir_edge *untaken)
{
    VECTOR_PUSH(scope->memory, middle->tests, check_against(scope, untaken));
}

static void try_border(version_scope *scope, ir_block *block, loop_middle *middle)
{
    for (unsigned i = 0; i < 2; i++) {
        unsigned first = scope->conditions.count;
        stretch s = {scope, ir_before(block->branch), middle->first, .end = middle->end};
        scope_renew_budget(scope);
        if (follow(&s, ir_succ(block, i), ir_succ(block, !i)) && conditions_commit(scope, first) &&
            hoist_variables(scope, s.first) && hoist_variables(scope, s.end)) {
            middle->first = s.first;
            middle->end = s.end;
            middle->border_count++;
            drop_test(scope, middle, ir_succ(block, !i));
            return;
        }
        scope->conditions.count = first;
    }
}

/* Ends the middle before any computable exit is taken, so that it needs none of them.  The slow
   version runs the last iteration. */
static bool stop_before_exits(version_scope *scope, loop_middle *middle)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    bool is_counted = false;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        unsigned first = scope->conditions.count;
        if (exit->kind != EXIT_COMPUTABLE || node_is_removed(scope, exit->leaving->from->branch))
            continue;
        const poly *end =
            least(scope, middle->end, iterations_within(scope, exit->room, exit->stride));
        if (!form_is_fixed(end) || !bounds_require_exit(scope, scope->loop, exit) ||
            !conditions_commit(scope, first) || !hoist_variables(scope, end)) {
            scope->conditions.count = first;
            continue;
        }
        middle->end = end;
        drop_test(scope, middle, exit->leaving);
        is_counted = true;
    }
    return is_counted && num_lt(BORDER, poly_bounds(middle->end, variable_values, NULL).high);
}

bool split_find(version_scope *scope, loop_middle *middle)
{
    unsigned first = scope->conditions.count;
    *middle = (loop_middle){.first = number(scope, 0)};
    for (unsigned i = 0; i < scope->loop->block_count; i++)
        if (block_is_fork(scope->owner, scope->loop, scope->loop->blocks[i]))
            try_border(scope, scope->loop->blocks[i], middle);
    if (middle->tests.count && stop_before_exits(scope, middle))
        return true;
    scope->conditions.count = first;
    *middle = (loop_middle){0};
    return false;
}

bool split_write(version_scope *scope, const loop_middle *middle, loop_rewrite *plan)
{
    const poly *length =
        greatest(scope, poly_add(middle->end, middle->first, -1), number(scope, 0));
    if (!length || !guard_make_room(scope, plan, length) ||
        !guard_make_room(scope, plan, middle->first))
        return false;
    plan->iterations = guard_value(scope, length);
    plan->iterations_before = poly_is(middle->first, 0) ? NULL : guard_value(scope, middle->first);
    return true;
}
