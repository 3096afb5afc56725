/* The rules that eliminate one variable from a goal; see passes/loops/search.h.

   With `int v[1000]` and -fsanitize=bounds, take

       for (int y = 0; y < h; y++)
           for (int x = 0; x < w; x++)
               v[y * w + x] = x;

   Let I and J be the iteration numbers of the outer and the inner loop.  In the outer loop's
   scope, w and h are fixed.  Each line is one call of search_below, whose goal is `form >= 0`:

       999 - t              the check of the index t = u + x, where u = w * y
       999 - u - x          t is expanded; signed arithmetic is exact
       999 - u - J          x is an induction variable, 0 + 1 * J
       1000 - u - w         J has a negative factor, so by_ends takes its upper bound, which is
                            w - 1 by the inner loop's exit (limits.c)
       1000 - w * y - w     u is expanded
       1000 - w * I - w     y is 0 + 1 * I
       1000 - w * h         I has the factor -w, and w > 0 at the check, so I becomes h - 1

   The last form is fixed and becomes a condition.  The dump, where SSA names have suffixes, says

       Guard needs -w * h + 1000 >= 0

   If the sign of a factor is unknown, both of the variable's bounds must satisfy the goal.  A
   variable without an exact definition is bounded by a dominating test, by its operator (as with
   `%` or a minimum), by induction over its PHI, or else by its range. */
#include "gori/relations/implied.h"
#include "passes/loops/search.h"

enum {
    MAX_DEPTH = 64,
    /* A table that is indexed by a byte is likely to have an element for every value. */
    BYTE_LIMIT = 256,
    SMALL_LIMIT = 1 << 24,
    /* Sample values for is_plausible: a guard is useless unless trip counts this large pass it when
       the sizes are LARGE_SIZE. */
    LEAST_COUNT = 2,
    USUAL_COUNT = 1 << 12,
    USUAL_AREA = 1 << 14,
    LARGE_SIZE = 1 << 28,
};

/* GCC turns a loop with two latches into a nest of two, which is one loop to the programmer. */
static bool shares_header(const ir_loop *loop)
{
    const ir_block *before = loop->entry->from;
    return loop->outer && before == loop->outer->header && before->succ_count == 1 &&
           (!before->last || before->last->kind == IR_PHI);
}

bool search_may_guess(const search *s)
{
    const version_scope *scope = s->scope;
    if (s->aim != AIM_TIGHT || !scope->candidate)
        return true;
    const ir_loop *home = loop_of(scope->owner, scope->candidate->block);
    while (home != scope->loop && shares_header(home))
        home = home->outer;
    return home == scope->loop;
}

static num magnitude(const search *s, num value)
{
    return num_abs(s->scope->memory, value);
}

/* Tests of the high or low bits of a value expect them to be zero. */
static bool is_usually_zero(const variable *v)
{
    return v->kind == VARIABLE_DERIVED &&
           (v->code == OP_MOD ||
            (v->code == OP_SHR && ((num)1 << v->right->constant) >= BYTE_LIMIT));
}

/* A value that the product of TERM's variables might well have in a correct program. */
static num test_value(const search *s, const monomial *term)
{
    if (term->factor > 0)
        return s->aim == AIM_LOOSE ? LEAST_COUNT : LARGE_SIZE;
    if (is_usually_zero(term->variables[0]))
        return 0;
    return s->aim != AIM_LOOSE ? LEAST_COUNT : term->degree > 1 ? USUAL_AREA : USUAL_COUNT;
}

/* Whether a correct program is likely to satisfy P >= 0. */
static bool is_plausible(const search *s, const poly *p)
{
    arena *memory = p->memory;
    num total = p->constant;
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        interval bounds = monomial_bounds(memory, term, variable_values, NULL);
        num value = test_value(s, term);
        value = num_max(bounds.low, num_min(value, bounds.high));
        total = num_add(memory, total, num_mul(memory, term->factor, value));
    }
    return num_le(0, total);
}

static bool add_condition(search *s, const poly *p, ir_point point)
{
    version_scope *scope = s->scope;
    if (form_is_nonnegative(scope, p, point))
        return true;
    if (!is_plausible(s, p) ||
        form_is_nonnegative(scope, poly_add(number(scope, -1), p, -1), point))
        return false;
    VECTOR_PUSH(scope->memory, scope->conditions, condition_of_test(p, false));
    return true;
}

static bool add_found(search *s, const poly *p)
{
    for (unsigned i = 0; i < s->count; i++) {
        const poly *excess = poly_add(p, s->found[i], -1);
        if (poly_is_number(excess)) {
            s->found[i] = excess->constant < 0 ? p : s->found[i];
            return true;
        }
    }
    if (s->count == MAX_FOUND)
        return false;
    s->found[s->count++] = p;
    return true;
}

static bool try_value(search *s, const pivot *at, const poly *value)
{
    return search_below(s, pivot_with(at, value), at->point);
}

/* The same as try_value, for a VALUE that is a bound only if NEEDED is not negative. */
static bool try_given(search *s, const pivot *at, const poly *needed, const poly *value)
{
    search_mark mark = search_save(s);
    return search_keep(s, mark,
                       bounds_require(s->scope, needed, at->point) && try_value(s, at, value));
}

static num range_end(const search *s, const pivot *at)
{
    interval bounds = form_values(s->scope, poly_variable(s->scope->memory, at->v), at->point);
    return at->side > 0 ? bounds.high : bounds.low;
}

/* Whether a correct program is likely to allow for the variable's whole range, up to END. */
static bool is_fair_end(const search *s, const pivot *at, num end)
{
    num size = magnitude(s, end);
    const ir_node *node = at->v->name;
    if (size <= BYTE_LIMIT || (s->is_goal && size <= at->rest->constant))
        return true;
    if (s->aim == AIM_LOOSE)
        return size <= SMALL_LIMIT || !(s->phi || at->v->is_in_induction);
    return size <= SMALL_LIMIT && node && node->kind == IR_OPERATION &&
           (node->op.code == OP_AND || node->op.code == OP_MOD || node->op.code == OP_SHR);
}

static bool by_range(search *s, const pivot *at)
{
    num end = range_end(s, at);
    return is_fair_end(s, at, end) && try_value(s, at, number(s->scope, end));
}

static bool is_exact(version_scope *scope, variable *v)
{
    const ir_check *check = check_at(scope->owner, v->name);
    bool has_passed = check && check->kind != CHECK_OVERFLOW_BUILTIN &&
                      (v->name == scope->candidate || node_is_removed(scope, v->name));
    return has_passed || definition_is_exact(scope, v);
}

static bool is_tested(version_scope *scope, const variable *v, ir_point point)
{
    for (const loop_fact *known = facts_at(scope, point); known; known = known->next)
        if (!known->check && poly_has(known->form, v))
            return true;
    return false;
}

/* Bounds a value whose arithmetic may wrap.  It is congruent to its definition, so the two are
   equal if the definition lies within the type, even if intermediate results wrap. */
static bool by_wrapping_definition(search *s, const pivot *at)
{
    version_scope *scope = s->scope;
    const range_type *type = at->v->name->op.type;
    const poly *form = definition_of(scope, at->v);
    if (definition_stays_within(scope, at->v, -at->side))
        return try_value(s, at, form);
    for (variable *v; (v = form_latest(form)) && scope->steps_left; scope->steps_left--) {
        if (!definition_of(scope, v) || is_tested(scope, v, at->point) ||
            (v->name->op.type->precision < type->precision && !is_exact(scope, v)))
            break;
        form = poly_substitute(form, v, v->definition.form);
    }
    const poly *room = poly_plus(form, at->side > 0 ? -type->min : -type->max);
    return try_given(s, at, poly_times(room, at->side), form);
}

/* The midpoint of a binary search lies between its two ends, which the ranger can prove. */
static bool by_neighbour(search *s, const pivot *at, const poly *dividend)
{
    version_scope *scope = s->scope;
    const poly *self = poly_variable(scope->memory, at->v);
    const poly *parts = form_expanded(scope, dividend, LINEAR_PRECISION, scope->loop);
    if (!search_may_guess(s) || !parts || parts->count != 2 ||
        poly_has(parts, iteration_of(scope, scope->loop)))
        return false;
    const poly *ends[] = {poly_variable(scope->memory, parts->terms[0].variables[0]),
                          poly_variable(scope->memory, parts->terms[1].variables[0])};
    bool is_distance = (parts->terms[0].factor < 0) != (parts->terms[1].factor < 0);
    /* Each candidate is tried as a strict bound first. */
    for (unsigned i = 0; i < (is_distance ? 2U : 4U); i++) {
        const poly *bound = poly_plus(is_distance ? dividend : ends[i / 2], i % 2 ? 0 : -at->side);
        if (form_is_nonnegative(scope, poly_times(poly_add(bound, self, -1), at->side), at->point))
            return try_value(s, at, bound);
    }
    return false;
}

/* Division by a positive constant is monotonic, so the dividend's bounds give the quotient's. */
static bool by_quotient(search *s, const pivot *at, const poly *dividend, const poly *divisor)
{
    version_scope *scope = s->scope;
    opcode code = at->v->name->op.code == OP_SHR ? OP_SHR : OP_DIV;
    if (!poly_is_number(divisor))
        return at->side > 0 && s->aim != AIM_TIGHT && try_given(s, at, dividend, dividend);
    if (divisor->constant < 1 || (code == OP_SHR && divisor->constant >= LINEAR_PRECISION - 1))
        return false;
    search_mark mark = search_save(s);
    search inner = {scope, .aim = s->aim};
    bool holds = search_below(&inner, poly_times(dividend, -at->side), at->point);
    for (unsigned i = 0; holds && i < inner.count; i++)
        holds = try_value(
            s, at, form_derived(scope, code, poly_times(inner.found[i], -at->side), divisor));
    return search_keep(s, mark, holds);
}

/* The bound that ITEM puts on the pivot's variable; null if it bounds only a multiple of it. */
static const poly *bound_in(search *s, const pivot *at, const implication *item)
{
    linear rest = item->fact;
    return linear_remove(&rest, at->v->name) == -at->side
               ? poly_times(form_of_linear(s->scope, &rest), at->side)
               : NULL;
}

static bool try_implication(search *s, const pivot *at, const implication *item)
{
    search_mark mark = search_save(s);
    return search_keep(
        s, mark,
        bounds_require(s->scope, form_of_linear(s->scope, &item->conditions[0]), at->point) &&
            try_given(s, at, form_of_linear(s->scope, &item->conditions[1]),
                      bound_in(s, at, item)));
}

/* Whether BOUND has no changing variable that the goal does not have already. */
static bool adds_no_variable(const pivot *at, const poly *bound)
{
    const variable *v;
    FOR_EACH_VARIABLE (v, bound)
        if (!v->is_fixed && !poly_has(at->rest, v))
            return false;
    return bound;
}

/* Uses the prover's lemmas about the operator, with the guard to meet their conditions. */
static bool by_lemmas(search *s, const pivot *at)
{
    implication_list list;
    ranger_implied(s->scope->owner->engine, at->v->name, -at->side, at->point, &list);
    if (list.are_cases) {
        search_mark mark = search_save(s);
        bool holds = true;
        for (unsigned i = 0; holds && i < list.count; i++)
            holds = try_implication(s, at, &list.items[i]);
        return search_keep(s, mark, holds);
    }
    /* Of several bounds that all change, there is no telling which one the program relies on. */
    bool may_change = s->aim != AIM_TIGHT || (at->v->name->op.code == OP_MOD && list.count > 1);
    for (unsigned i = 0; i < list.count; i++) {
        const poly *bound = bound_in(s, at, &list.items[i]);
        if (adds_no_variable(at, bound) && try_implication(s, at, &list.items[i]))
            return true;
        may_change |= form_is_fixed(bound);
    }
    for (unsigned i = 0; may_change && i < list.count; i++)
        if (!adds_no_variable(at, bound_in(s, at, &list.items[i])) &&
            try_implication(s, at, &list.items[i]))
            return true;
    return false;
}

static bool by_operator(search *s, const pivot *at)
{
    version_scope *scope = s->scope;
    const ir_node *node = at->v->name;
    if (node->kind != IR_OPERATION || node->arity < 2 || !linear_takes_operation(node) ||
        definition_of(scope, at->v))
        return false;
    opcode code = node->op.code;
    const poly *a = form_of(scope, node->operands[0]), *b = form_of(scope, node->operands[1]);
    if (node_divides(node) ? code != OP_MOD : code == OP_SHR)
        return by_neighbour(s, at, a) || by_quotient(s, at, a, b);
    /* The prover has no lemma for the sign, which it takes from the ranges. */
    const poly *signed_part = code == OP_MOD || form_is_fixed(a) ? a : b;
    if (at->side < 0 && (code == OP_MOD || (code == OP_AND && form_is_fixed(signed_part))))
        return try_given(s, at, signed_part, number(scope, 0));
    return by_lemmas(s, at);
}

/* Whether a condition from index FIRST on asks for room for a step in every iteration, beyond
   START.  A buffer that only some iterations append to is often smaller, so that guard would
   fail. */
static bool asks_for_spare_room(const search *s, unsigned first, const poly *start)
{
    const variable *v;
    for (unsigned i = first; s->aim == AIM_TIGHT && i < s->scope->conditions.count; i++) {
        const poly *form = s->scope->conditions.items[i].form;
        FOR_EACH_VARIABLE (v, start)
            if (form->count > 2 && poly_has(form, v))
                return true;
    }
    return false;
}

/* Bounds a loop's PHI by induction: by its initial value and a bound of its latch value, or if
   IS_BY_STEP by its initial value plus the iteration number times a bound of its step. */
static bool by_induction(search *s, const pivot *at, const ir_loop *loop, bool is_by_step)
{
    version_scope *scope = s->scope;
    variable *phi = at->v;
    int sign = -at->side;
    const poly *start = form_of(scope, phi->name->operands[ir_pred_index(loop->entry)]);
    const poly *next = form_of(scope, phi->name->operands[ir_pred_index(loop->latch)]);
    const poly *step = poly_add(next, poly_variable(scope->memory, phi), -1);
    if (!is_by_step && form_is_nonnegative(scope, poly_times(step, sign), ir_along(loop->latch)))
        return try_value(s, at, start);
    next = is_by_step ? step : next;
    search_mark mark = search_save(s);
    search inner = {scope,
                    s->aim,
                    .invariant_in = loop,
                    .phi = is_by_step ? NULL : phi,
                    .sign = sign,
                    .is_for_step = is_by_step};
    phi->is_in_induction = true;
    bool holds = search_below(&inner, poly_times(next, sign), ir_along(loop->latch));
    phi->is_in_induction = false;
    holds = holds && (is_by_step || try_value(s, at, start));
    const poly *iteration = poly_variable(scope->memory, iteration_of(scope, loop));
    for (unsigned i = 0; holds && i < inner.count; i++) {
        const poly *bound = poly_times(inner.found[i], sign);
        holds = try_value(s, at,
                          is_by_step ? poly_add(start, poly_product(bound, iteration), 1) : bound);
    }
    holds =
        holds && !(is_by_step && at->side > 0 && asks_for_spare_room(s, mark.conditions, start));
    return search_keep(s, mark, holds);
}

/* The induction hypothesis: the PHI is within the bound, so adding what is not negative keeps it
   so. */
static bool by_hypothesis(search *s, const pivot *at)
{
    if (s->phi != at->v || !poly_is(at->factor, s->sign))
        return false;
    bool only_adds = at->rest->constant >= 0;
    for (unsigned i = 0; i < at->rest->count; i++)
        only_adds &= at->rest->terms[i].factor > 0;
    return only_adds ? bounds_require(s->scope, at->rest, at->point)
                     : form_is_nonnegative(s->scope, at->rest, at->point);
}

static const ir_loop *loop_headed(const version_scope *scope, const variable *v)
{
    const ir_loop *loop = v->name->kind == IR_PHI ? loop_of(scope->owner, v->name->block) : NULL;
    return loop && loop->header == v->name->block ? loop : NULL;
}

static bool by_structure(search *s, const pivot *at)
{
    variable *v = at->v;
    if (definition_of(s->scope, v) && !is_exact(s->scope, v) && by_wrapping_definition(s, at))
        return true;
    const ir_loop *loop = loop_headed(s->scope, v);
    if (!loop)
        return by_operator(s, at);
    return !v->is_in_induction && (at->side < 0 || search_may_guess(s)) &&
           (by_induction(s, at, loop, false) || by_induction(s, at, loop, true));
}

static bool to_end(search *s, const pivot *at)
{
    if (at->v->kind == VARIABLE_ITERATION) {
        if (at->side < 0)
            return search_by_tests(s, at);
        /* The trip count is not needed if the polynomial does not decrease from one iteration to
           the next. */
        return search_by_tests(s, at) || (search_may_guess(s) && search_by_measure(s, at)) ||
               (at->factor->count && try_given(s, at, at->factor, number(s->scope, 0)));
    }
    bool is_small = s->aim == AIM_LOOSE && magnitude(s, range_end(s, at)) <= SMALL_LIMIT;
    if (by_hypothesis(s, at) || (is_small && by_range(s, at)))
        return true;
    bool is_bounded = s->is_for_step ? by_structure(s, at) || search_by_tests(s, at)
                                     : search_by_tests(s, at) || by_structure(s, at);
    return is_bounded || (!is_small && by_range(s, at));
}

/* Bounds P on each edge into JOIN.  All PHIs of JOIN take their operands from the same edge. */
static bool by_edges(search *s, const poly *p, ir_block *join)
{
    search_mark mark = search_save(s);
    bool holds = true;
    for (unsigned i = 0; holds && i < join->pred_count; i++) {
        const poly *along = p;
        variable *v;
        FOR_EACH_VARIABLE (v, p)
            if (!v->is_fixed && v->name && v->name->kind == IR_PHI && v->name->block == join)
                along = poly_substitute(along, v, form_of(s->scope, v->name->operands[i]));
        holds = search_below(s, along, ir_along(&join->preds[i]));
    }
    return search_keep(s, mark, holds);
}

/* P is linear in each occurrence of V, so it is least at V's lower or upper bound. */
static bool by_ends(search *s, const poly *p, variable *v, ir_point point)
{
    pivot at = {v, .point = point};
    at.factor = poly_split(p, v, &at.rest);
    if (!at.factor || !at.rest)
        return false;
    interval slope = form_values(s->scope, at.factor, point);
    search_mark mark = search_save(s);
    at.side = 1;
    bool holds = num_le(0, slope.low) || to_end(s, &at);
    at.side = -1;
    holds = holds && ((num_le(slope.high, 0) && num_lt(slope.low, 0)) || to_end(s, &at));
    return search_keep(s, mark, holds);
}

static bool eliminate(search *s, const poly *p, variable *v, ir_point point)
{
    version_scope *scope = s->scope;
    if (v->kind == VARIABLE_ITERATION)
        return by_ends(s, p, v, point);
    if (v->name->kind == IR_PHI && !loop_headed(scope, v)) {
        if (is_tested(scope, v, point) && !s->is_for_step)
            return by_ends(s, p, v, point) || by_edges(s, p, v->name->block);
        return by_edges(s, p, v->name->block) || by_ends(s, p, v, point);
    }
    return (definition_of(scope, v) && is_exact(scope, v) &&
            search_below(s, poly_substitute(p, v, v->definition.form), point)) ||
           by_ends(s, p, v, point);
}

bool search_below(search *s, const poly *p, ir_point point)
{
    version_scope *scope = s->scope;
    if (!p || !scope->steps_left || scope->depth >= MAX_DEPTH)
        return false;
    scope->steps_left--;
    if (s->is_goal) {
        interval bounds = form_values(scope, p, point);
        if (num_le(0, bounds.low) || num_lt(bounds.high, 0))
            return num_le(0, bounds.low);
    }
    if (s->invariant_in ? form_is_invariant(scope, p, s->invariant_in) : form_is_fixed(p))
        return s->is_goal ? add_condition(s, p, point) : add_found(s, p);
    scope->depth++;
    bool holds = eliminate(s, p, form_latest(p), point);
    scope->depth--;
    return holds;
}

bool bounds_require(version_scope *scope, const poly *p, ir_point point)
{
    if (!p)
        return false;
    search s = {scope, p->constant >= LOOSE_LIMIT ? AIM_LOOSE : AIM_TIGHT, .is_goal = true};
    return (form_latest(p) && form_is_nonnegative(scope, p, point)) || search_below(&s, p, point);
}

bool bounds_require_exit(version_scope *scope, const ir_loop *loop, const loop_exit *exit)
{
    unsigned before = scope->conditions.count;
    for (unsigned i = 0; i < exit->assumption_count; i++) {
        if (!bounds_require(scope, exit->assumptions[i], ir_along(loop->entry))) {
            scope->conditions.count = before;
            return false;
        }
    }
    return true;
}

const poly *bounds_least(version_scope *scope, const poly *p, ir_point point)
{
    search s = {scope, .aim = AIM_EXTENT};
    const poly *least = search_below(&s, p, point) ? s.found[0] : NULL;
    for (unsigned i = 1; i < s.count; i++)
        least = form_derived(scope, OP_MIN, least, s.found[i]);
    return least;
}
