/* The bounds that a loop's exits and branches put on a variable, and the order in which the search
   tries them. */
#include "ir/order.h"
#include "passes/loops/search.h"

enum { MAX_LIMITS = 8, MAX_MEASURES = 3 };

/* STRIDE times the variable, negated for a lower bound, is at most ROOM. */
typedef struct limit {
    const poly *room, *stride;
    const loop_exit *exit;
    /* The limit comes from the previous iteration's test, so it may not hold in iteration 0. */
    bool is_weak;
    bool is_from_check;
    unsigned cost;
} limit;

typedef struct limit_list {
    unsigned count;
    limit items[MAX_LIMITS];
} limit_list;

static void add(limit_list *list, limit item)
{
    if (list->count < MAX_LIMITS && item.room && item.stride)
        list->items[list->count++] = item;
}

/* Whether the limits of other checks may be used.  Seldom for a tight goal: one array's size is
   usually far above the index, and the guard would ask another array to be as large. */
static bool may_use_checks(const search *s, const pivot *at)
{
    if (s->aim == AIM_TIGHT)
        return s->scope->may_compare_sizes && s->is_goal && at->v->name && at->side > 0;
    return s->aim == AIM_EXTENT || !poly_has(at->factor, at->v);
}

static void add_facts(search *s, const pivot *at, limit_list *list)
{
    for (const loop_fact *known = facts_at(s->scope, at->point); known; known = known->next) {
        if (known->is_nonzero || (known->check && !may_use_checks(s, at)))
            continue;
        /* A size that the guard has compared with another one is not the least. */
        if (known->check && s->scope->may_compare_sizes &&
            node_is_removed(s->scope, known->check->node))
            continue;
        const poly *room, *factor = poly_split(fact_about(s->scope, known, at->v), at->v, &room);
        const poly *stride = poly_times(factor, -at->side);
        bool may_divide = at->v->kind == VARIABLE_ITERATION && at->side > 0;
        if (poly_is(stride, 1) || (may_divide && poly_is_number(stride) && stride->constant > 0))
            add(list, (limit){room, stride, .is_from_check = known->check});
    }
}

static void add_exits(search *s, const pivot *at, limit_list *list)
{
    const exit_list *exits = exits_of(s->scope, at->v->loop);
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        bool is_check = check_at(s->scope->owner, exit->leaving->from->branch);
        if (exit->kind != EXIT_COMPUTABLE || (is_check && !may_use_checks(s, at)))
            continue;
        bool is_weak = !ir_edge_dominates(exit->staying, at->point);
        add(list, (limit){poly_add(exit->room, exit->stride, is_weak), exit->stride, exit, is_weak,
                          .is_from_check = is_check});
    }
}

/* Moves END inwards past a value that a test excludes, as in `if (i != last) a[i + 1]`. */
static const poly *without_excluded(search *s, const pivot *at, const poly *end)
{
    for (const loop_fact *known = facts_at(s->scope, at->point); known; known = known->next)
        if (known->is_nonzero &&
            poly_is(poly_substitute(fact_about(s->scope, known, at->v), at->v, end), 0))
            end = poly_plus(end, -at->side);
    return end;
}

static unsigned negative_terms(const poly *p)
{
    unsigned count = 0;
    for (unsigned i = 0; i < p->count; i++)
        count += p->terms[i].factor < 0;
    return count;
}

/* The pivot's polynomial with the variable at its limit.  An index with a stride stops short of its
   limit, and correct programs rely on that, so a tight goal gets the rounded quotient. */
static const poly *at_limit(search *s, const pivot *at, const limit *by)
{
    const poly *stride = by->stride;
    if (poly_is(stride, 1))
        return pivot_with(at, poly_times(by->room, at->side));
    if (poly_is_number(stride)) {
        num left_over = num_mod(s->scope->memory, by->room->constant, stride->constant, ROUND_DOWN);
        const poly *whole = poly_divide(poly_plus(by->room, -left_over), stride);
        if (whole)
            return pivot_with(at, whole);
    }
    const poly *unrounded =
        poly_add(at->rest, poly_product(poly_divide(at->factor, stride), by->room), 1);
    bool is_mere_limit =
        unrounded && stride->count && unrounded->constant >= -1 && negative_terms(unrounded) <= 1;
    if (unrounded && (s->aim != AIM_TIGHT || is_mere_limit))
        return unrounded;
    const poly *quotient = form_derived(s->scope, OP_DIV, by->room, stride);
    return pivot_with(at, quotient || s->aim == AIM_TIGHT ? quotient : by->room);
}

static bool is_computed_by(const poly *p, ir_point point)
{
    const variable *v;
    FOR_EACH_VARIABLE (v, p)
        if (!v->is_fixed && v->name && !variable_is_set_at(v, point))
            return false;
    return true;
}

static bool try_limit(search *s, const pivot *at, limit by)
{
    version_scope *scope = s->scope;
    search_mark mark = search_save(s);
    /* Unless this holds, the limit says nothing of iteration 0, which is then bounded
       separately. */
    bool includes_first = is_computed_by(by.room, at->point) &&
                          is_computed_by(at->factor, at->point) &&
                          (!by.is_weak || form_is_nonnegative(scope, by.room, at->point));
    if (poly_is(by.stride, 1))
        by.room = poly_times(without_excluded(s, at, poly_times(by.room, at->side)), at->side);
    bool holds = by.room && (!by.exit || bounds_require_exit(scope, at->v->loop, by.exit)) &&
                 search_below(s, at_limit(s, at, &by), at->point) &&
                 (includes_first || at->v->kind != VARIABLE_ITERATION ||
                  search_below(s, at->rest, at->point));
    return search_keep(s, mark, holds);
}

/* Replaces the fixed limits by their minimum, as the program may rely on any one of them. */
static void merge_fixed(search *s, const pivot *at, limit_list *list)
{
    limit *first = NULL;
    for (limit *item = list->items; item < list->items + list->count; item++) {
        if (!poly_is(item->stride, 1) || !form_is_fixed(item->room) ||
            (item->exit && !exit_is_certain(s->scope, at->v->loop, item->exit)))
            continue;
        const poly *least = first ? form_derived(s->scope, OP_MIN, first->room, item->room) : NULL;
        if (least) {
            first->room = least;
            first->is_weak |= item->is_weak;
            item->room = NULL;
        }
        first = first ? first : item;
    }
}

/* Prefers the limit that leaves the fewest changing variables, and then the fewest terms: the
   program probably relies on it. */
static unsigned cost_of(const pivot *at, const limit *by)
{
    const poly *result = pivot_with(at, poly_times(by->room, at->side));
    unsigned cost = by->is_from_check ? MAX_MONOMIALS * MAX_DEGREE : 0;
    const variable *v;
    FOR_EACH_VARIABLE (v, result)
        cost += !v->is_fixed;
    return cost * (MAX_MONOMIALS + 1) + (result ? result->count : 0);
}

bool search_by_tests(search *s, const pivot *at)
{
    limit_list list;
    list.count = 0;
    if (at->v->kind == VARIABLE_ITERATION && at->side > 0)
        add_exits(s, at, &list);
    else if (at->v->kind == VARIABLE_ITERATION)
        add(&list, (limit){number(s->scope, 0), .stride = number(s->scope, 1)});
    add_facts(s, at, &list);
    if (s->aim == AIM_TIGHT)
        merge_fixed(s, at, &list);
    for (limit *item = list.items; item < list.items + list.count; item++)
        item->cost = cost_of(at, item);
    for (;;) {
        limit *best = NULL;
        for (limit *item = list.items; item < list.items + list.count; item++)
            if (item->room && (!best || item->cost < best->cost))
                best = item;
        if (!best || try_limit(s, at, *best))
            return best;
        best->room = NULL;
    }
}

/* A ranking function: a polynomial in the header's PHIs that is not negative in any iteration but
   the first, or if IS_LATE in any but the last. */
typedef struct measure {
    const poly *form;
    bool is_late;
} measure;

/* P with each PHI's operand on EDGE in place of the PHI. */
static const poly *along(version_scope *scope, const poly *p, const ir_edge *edge)
{
    const poly *sum = number(scope, p->constant);
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        const poly *product = number(scope, term->factor);
        for (unsigned i = 0; i < term->degree; i++) {
            variable *v = term->variables[i];
            bool is_phi = v->name && v->name->kind == IR_PHI && v->name->block == edge->to;
            product = poly_product(product,
                                   is_phi ? form_of(scope, v->name->operands[ir_pred_index(edge)])
                                          : poly_variable(scope->memory, v));
        }
        sum = poly_add(sum, product, 1);
    }
    return sum;
}

static bool is_over_phis(version_scope *scope, const poly *p, const ir_loop *loop)
{
    return p && form_is_invariant(scope, along(scope, p, loop->entry), loop);
}

static bool holds_at(version_scope *scope, const loop_fact *known, ir_point point)
{
    for (const loop_fact *other = facts_at(scope, point); other; other = other->next)
        if (other == known)
            return true;
    return false;
}

static measure measure_of(version_scope *scope, const loop_fact *known, const ir_loop *loop,
                          ir_point point)
{
    unsigned back = ir_pred_index(loop->latch);
    for (ir_node *phi = loop->header->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        variable *now = variable_of(scope, phi), *next = variable_of(scope, phi->operands[back]);
        const poly *form = now && next && !next->is_fixed ? fact_about(scope, known, next) : NULL;
        const poly *shifted = form;
        for (ir_node *peer = loop->header->first; form && peer && peer->kind == IR_PHI;
             peer = peer->next) {
            const variable *value = variable_of(scope, peer->operands[back]);
            if (value && !value->is_fixed)
                shifted = poly_substitute(shifted, value, form_of(scope, peer));
        }
        if (is_over_phis(scope, shifted, loop) &&
            poly_equal(along(scope, shifted, loop->latch), form))
            return (measure){shifted, false};
        form = now ? fact_about(scope, known, now) : NULL;
        if (is_over_phis(scope, form, loop))
            return (measure){form, !holds_at(scope, known, point)};
    }
    return (measure){NULL, false};
}

static bool try_measure(search *s, const pivot *at, measure by)
{
    version_scope *scope = s->scope;
    const ir_loop *loop = at->v->loop;
    if (!by.form)
        return false;
    search_mark mark = search_save(s);
    const poly *fall = poly_add(by.form, along(scope, by.form, loop->latch), -1);
    at->v->is_in_induction = true;
    bool falls = bounds_require(scope, poly_plus(fall, -1), ir_along(loop->latch));
    at->v->is_in_induction = false;
    /* The guard may require that a step is positive or does not overflow, but not that one value is
       below another. */
    for (unsigned i = mark.conditions; i < scope->conditions.count; i++)
        falls &= scope->conditions.items[i].form->constant >= LOOSE_LIMIT ||
                 !negative_terms(scope->conditions.items[i].form);
    limit most = {poly_plus(along(scope, by.form, loop->entry), by.is_late), number(scope, 1),
                  .is_weak = true};
    return search_keep(s, mark, falls && most.room && try_limit(s, at, most));
}

bool search_by_measure(search *s, const pivot *at)
{
    const ir_loop *loop = at->v->loop;
    measure sum = {number(s->scope, 0), false};
    unsigned count = 0;
    for (const loop_fact *known =
             at->v->is_in_induction ? NULL : facts_at(s->scope, ir_along(loop->latch));
         known && count < MAX_MEASURES; known = known->next) {
        if (known->is_nonzero || (known->check && !may_use_checks(s, at)))
            continue;
        measure one = measure_of(s->scope, known, loop, at->point);
        if (try_measure(s, at, one))
            return true;
        if (one.form && (!count || one.is_late == sum.is_late)) {
            sum = (measure){poly_add(sum.form, one.form, 1), one.is_late};
            count++;
        }
    }
    /* Tries the sum: in a merge of two arrays, each iteration advances only one of the indices. */
    return count > 1 && try_measure(s, at, sum);
}
