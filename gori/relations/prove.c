/* The search for a proof (gori/relations/prove.h).  For example, this call is dead:

       int kept = 0;
       for (int i = 0; i < n; i++)          // kept = PHI <0, next>, i = PHI <0, i + 1>
           if (a[i]) {
               if (kept >= n)
                   fail();
               a[kept++] = a[i];
           }                                // next = PHI <kept, kept + 1>

   The goal is `kept < n`, which ranges alone do not show.  Each line below is a goal `... >= 0`,
   and the step that leads from it to the goals under it:

       n - kept - 1        by_other_guards subtracts the loop's condition, n - i - 1 >= 0
         i - kept          by_split at the loop header; this goal is now the induction hypothesis
           0               on the entry edge: true
           i + 1 - next    on the back edge: by_split at the join that defines next
             i + 1 - kept  if a[i] is zero: by_shrinking subtracts the hypothesis, and leaves 1
             i - kept      otherwise: likewise, and leaves 0

   Each by_ function is one tactic, and prove() gives their order.  A tactic may fail, and the next
   is then tried.  Most work on the name that is defined last: its definition is in terms of
   earlier names, while theirs cannot mention it. */

#include "gori/relations/prove.h"

#include "gori/induction/steps.h"
#include "gori/relations/expand.h"
#include "gori/relations/implied.h"
#include "ir/order.h"

enum { SHORT_SEARCH = 8, MAX_DEBT = 1500 };
enum { MAX_SIBLINGS = 6, MAX_INDUCTIONS = 2 };

/* A join at which the proof has split into one case for each incoming edge.  At a loop header,
   CLAIM is the induction hypothesis: that the goal held at the start of each earlier iteration. */
typedef struct split {
    const ir_block *join;
    guard claim;
    bool is_induction;
    const struct split *outer;
} split;

/* Where a goal is to be proved, and with what. */
typedef struct setting {
    guard_store *store;
    const proof_budget *budget;
    unsigned *steps_left;
    situation *where;
    const split *splits;
    /* Facts that hold besides those of dominating tests. */
    const guard *given;
    bool may_use_siblings;
} setting;

/* The goal `FORM >= 0`, which is a step in the proof of PARENT. */
typedef struct goal {
    linear form;
    unsigned depth;
    const struct goal *parent;
} goal;

static bool prove(const setting *in, goal *g);

static bool prove_for(const setting *in, const goal *parent, const linear *form)
{
    goal subgoal = {.form = *form, .depth = parent->depth + 1, .parent = parent};
    return prove(in, &subgoal);
}

/* Subtracts a multiple of FACT from a multiple of FORM, so that NAME cancels.  `FACT >= 0` and
   `REST >= 0` then imply `FORM >= 0`. */
static bool subtract_fact(const linear *form, const linear *fact, const ir_node *name, linear *rest)
{
    int64_t wanted = linear_factor(form, name), offered = linear_factor(fact, name);
    if (!offered || (wanted > 0) != (offered > 0) || fact->invalid)
        return false;
    int64_t scale = offered > 0 ? offered : -offered, times = wanted > 0 ? wanted : -wanted;
    if (scale == times)
        scale = times = 1;
    linear_combine(rest, form, scale, fact, -times);
    /* For an integer x, `scale * x > -scale` is enough for `x >= 0`. */
    rest->constant += scale - 1;
    return !rest->invalid;
}

static void gather(const setting *in, const linear *form, guard_list *list)
{
    ir_point point = in->where->point;
    list->count = list->join_count = 0;
    guards_add(in->given, list);
    for (const split *s = in->splits; s; s = s->outer)
        if (s->is_induction && list->count < MAX_GUARDS &&
            ir_dominates(s->join, ir_point_source(point)))
            list->guards[list->count++] = &s->claim;
    for (unsigned i = 0; i < form->count; i++)
        guards_gather(in->store, form->terms[i].name, point, in->budget->reach, list);
}

/* If the goal is `F - 1 >= 0` and F is not zero, then `F >= 0` will do.  Likewise for `F - 4 >= 0`,
   if F is a multiple of 4. */
static bool by_inequality(const setting *in, const goal *g, const guard *fact)
{
    const linear *nonzero = &fact->form;
    for (int sign = -1; sign <= 1; sign += 2) {
        num gap = sign * nonzero->constant - g->form.constant;
        if (linear_is_parallel(&g->form, nonzero, sign) && gap > 0 &&
            (gap == 1 ||
             (in->budget->splits && gap <= step_spacing(in->where->base, fact->test)))) {
            linear weaker = g->form;
            weaker.constant += gap;
            return prove_for(in, g, &weaker);
        }
    }
    return false;
}

/* For a goal with one name: if `NONZERO >= 0` can be proved, then `NONZERO >= 1` is a fact.  For
   example, `i != n` and `i <= n` give `i < n`. */
static bool by_one_side(const setting *in, const goal *g, const linear *nonzero)
{
    const term *t = &g->form.terms[0];
    linear weak, strict, rest;
    linear_set(&weak, 0);
    linear_add(&weak, nonzero, (linear_factor(nonzero, t->name) > 0) == (t->factor > 0) ? 1 : -1);
    strict = weak;
    strict.constant--;
    goal side = {.form = weak, .depth = g->depth + 1};
    return subtract_fact(&g->form, &strict, t->name, &rest) && prove_for(in, g, &rest) &&
           prove(in, &side);
}

/* Facts may be subtracted in any order.  So one from above the definition of the LATEST name can
   wait until that name is eliminated, unless it may add a term that helps to bound the name. */
static bool can_wait(const guard *fact, const ir_node *latest)
{
    return fact->block && fact->block != latest->block &&
           ir_dominates(fact->block, latest->block) && !implied_reads_goal(latest);
}

/* The goals that remain after subtracting one guard each. */
typedef struct remainders {
    unsigned count;
    linear forms[MAX_GUARDS];
} remainders;

static bool is_new(const remainders *others, const linear *rest)
{
    for (const linear *form = others->forms; form < others->forms + others->count; form++)
        if (form->constant >= rest->constant && linear_is_parallel(form, rest, 1))
            return false;
    return others->count < MAX_GUARDS;
}

/* Tries the guards whose subtraction leaves fewer names than the goal has.  Lists the remainders of
   the rest in OTHERS, for later. */
static bool by_shrinking(const setting *in, const goal *g, const guard_list *list, ir_node *latest,
                         remainders *others)
{
    others->count = 0;
    for (unsigned i = 0; i < list->count; i++) {
        const guard *fact = list->guards[i];
        /* Cancelling a name whose factors have the same ratio would leave the same goal. */
        int64_t tried[2] = {0, 1};
        for (const term *t = g->form.terms; !fact->is_nonzero && t < g->form.terms + g->form.count;
             t++) {
            int64_t offered = linear_factor(&fact->form, t->name);
            linear rest;
            if ((num)t->factor * tried[1] == (num)offered * tried[0] ||
                !subtract_fact(&g->form, &fact->form, t->name, &rest))
                continue;
            tried[0] = t->factor;
            tried[1] = offered;
            if (rest.count < g->form.count && prove_for(in, g, &rest))
                return true;
            if (rest.count >= g->form.count && !can_wait(fact, latest) && is_new(others, &rest))
                others->forms[others->count++] = rest;
        }
    }
    return false;
}

static bool by_implication(const setting *in, const goal *g, const ir_node *name,
                           const implication *item)
{
    linear rest;
    return subtract_fact(&g->form, &item->fact, name, &rest) && prove_for(in, g, &rest) &&
           prove_for(in, g, &item->conditions[0]) && prove_for(in, g, &item->conditions[1]);
}

static bool by_definition(const setting *in, const goal *g, const term *t)
{
    implication_list list;
    implied_bounds(&in->where->query, t->name, t->factor > 0 ? 1 : -1, &g->form, in->where->point,
                   &list);
    for (unsigned i = 0; i < list.count; i++)
        if (by_implication(in, g, t->name, &list.items[i]) != list.are_cases)
            return !list.are_cases;
    return list.are_cases;
}

static bool is_phi_of(ir_node *name, const ir_block *join)
{
    return name->block == join && ir_definition(name)->kind == IR_PHI;
}

static bool can_split(const setting *in, const linear *form, const ir_block *join)
{
    /* One induction may use another over the same loop, but not itself. */
    unsigned inductions = 0;
    for (const split *s = in->splits; s; s = s->outer)
        if (s->join == join && s->is_induction &&
            (++inductions == MAX_INDUCTIONS || linear_is_parallel(form, &s->claim.form, 1)))
            return false;
    for (unsigned i = 0; i < form->count; i++) {
        ir_node *name = form->terms[i].name;
        if (!is_phi_of(name, join) && !ir_is_defined_above(name, join))
            return false;
    }
    return join->pred_count <= *in->steps_left;
}

/* Proves the goal on each edge into JOIN. */
static bool by_split(const setting *in, const goal *g, ir_block *join)
{
    if (!can_split(in, &g->form, join))
        return false;
    split this_split = {join, {.form = g->form}, ir_heads_loop(join), in->splits};
    situation before;
    setting on_edge = *in;
    on_edge.where = &before;
    on_edge.splits = &this_split;
    on_edge.given = NULL;
    for (unsigned i = 0; i < join->pred_count; i++) {
        ir_edge *edge = &join->preds[i];
        /* The hypothesis is about every iteration, so its proof may not use the constraints of the
           point that we came from. */
        if (this_split.is_induction)
            situation_begin(&before, in->where->base, ir_along(edge));
        if (this_split.is_induction ? edge->dead : !situation_cross(in->where, edge, &before))
            continue;
        goal subgoal = {.form.constant = g->form.constant, .depth = g->depth / 2};
        for (const term *t = g->form.terms; t < g->form.terms + g->form.count; t++) {
            ir_node *value = is_phi_of(t->name, join) ? t->name->operands[i] : t->name;
            expand_value(&before.query, &subgoal.form, value, t->factor, before.point);
        }
        if (!prove(&on_edge, &subgoal))
            return false;
    }
    return true;
}

/* Adds FACTOR times the distance that PHI has moved since its loop was entered. */
static void add_distance(const setting *in, linear *sum, ir_node *phi, num factor)
{
    ir_node *start = NULL;
    for (unsigned i = 0; i < phi->arity; i++) {
        if (ir_is_back_edge(&phi->block->preds[i]))
            continue;
        sum->invalid |= start && start != phi->operands[i];
        start = phi->operands[i];
    }
    linear_add_term(sum, phi, factor);
    if (start && (!start->block || ir_dominates(start->block, phi->block)))
        expand_value(&in->where->query, sum, start, -factor, in->where->point);
}

/* Guesses that the variable in T moves no faster, or no slower, than another induction variable of
   its loop, and proves the guess by induction. */
static bool by_sibling(const setting *in, const goal *g, const term *t)
{
    range_query *query = in->where->base;
    ir_block *header = t->name->block;
    loop_step own, other;
    /* A variable that is assigned from others, such as the longest run so far, has no step.  Guess
       that it moves by at most 1. */
    if (!step_of_iteration(query, t->name, 0, &own))
        own.amount = (interval){-1, 1};
    int side = t->factor > 0 ? 1 : -1;
    num pace = side > 0 ? own.amount.low : own.amount.high;
    setting plain = *in;
    plain.may_use_siblings = false;
    ir_node *phi = header->first;
    for (unsigned i = 0; i < MAX_SIBLINGS && phi && phi->kind == IR_PHI; i++, phi = phi->next) {
        if (phi == t->name || !step_of_iteration(query, phi, 0, &other) ||
            (other.amount.low <= 0 && other.amount.high >= 0) || !num_is_small(pace))
            continue;
        num least = other.amount.low > 0 ? other.amount.low : -other.amount.high;
        goal guess = {.depth = g->depth};
        add_distance(in, &guess.form, t->name, side * least);
        add_distance(in, &guess.form, phi, other.amount.low > 0 ? -side * pace : side * pace);
        linear rest;
        if (subtract_fact(&g->form, &guess.form, t->name, &rest) && prove_for(&plain, g, &rest) &&
            by_split(&plain, &guess, header))
            return true;
    }
    return false;
}

/* Splits at the PHI that defines the latest name.  HEADS_LOOP selects loop headers or other
   joins. */
static bool by_phi(const setting *in, const goal *g, const term *latest, bool heads_loop)
{
    ir_block *join = latest->name->block;
    if (!in->budget->splits || latest->name->kind != IR_PHI || ir_heads_loop(join) != heads_loop)
        return false;
    return by_split(in, g, join) ||
           (heads_loop && g->form.count > 1 && in->may_use_siblings && by_sibling(in, g, latest));
}

/* Splits at a join that does not define the latest name.  Most such joins have no bearing on the
   goal, and each doubles the work, so this is tried only near the top of the search. */
static bool by_other_join(const setting *in, const goal *g, const term *latest,
                          const guard_list *list)
{
    if (!in->budget->splits || g->form.count < 2 || in->splits || g->depth > 1)
        return false;
    for (unsigned i = 0; i < list->join_count; i++)
        if (list->joins[i] != latest->name->block && by_split(in, g, list->joins[i]))
            return true;
    return false;
}

/* Tries the guards that do not shrink the goal.  They often lead to false goals, so a third of the
   steps is kept back for the other tactics. */
static bool by_other_guards(const setting *in, const goal *g, const guard_list *list,
                            const remainders *others)
{
    unsigned reserve = in->budget->splits ? *in->steps_left / 3 : 0;
    *in->steps_left -= reserve;
    bool is_lone = g->form.count == 1 && !g->depth && in->budget->splits, is_proved = false;
    for (unsigned i = 0; i < list->count && !is_proved; i++)
        is_proved =
            list->guards[i]->is_nonzero && (is_lone ? by_one_side(in, g, &list->guards[i]->form)
                                                    : by_inequality(in, g, list->guards[i]));
    for (unsigned i = 0; i < others->count && !is_proved; i++)
        is_proved = prove_for(in, g, &others->forms[i]);
    *in->steps_left += reserve;
    return is_proved;
}

static bool by_range(const setting *in, const goal *g, const term *t)
{
    range values = query_at(&in->where->query, t->name, in->where->point);
    if (range_is_empty(values))
        return true;
    linear rest = g->form;
    linear_remove(&rest, t->name);
    linear_add_constant(&rest, t->factor > 0 ? irange_low(values) : irange_high(values), t->factor);
    return rest.count && prove_for(in, g, &rest);
}

/* Whether the goal is at least as hard as one of its ancestors, so that the search is going in a
   circle. */
static bool is_circular(const goal *g)
{
    for (const goal *earlier = g->parent; earlier; earlier = earlier->parent)
        if (linear_is_parallel(&g->form, &earlier->form, 1) &&
            g->form.constant <= earlier->form.constant)
            return true;
    return false;
}

static bool prove(const setting *in, goal *g)
{
    if (g->form.invalid || !g->form.count)
        return !g->form.invalid && g->form.constant >= 0;
    linear_reduce(&g->form);
    interval bounds;
    if (!linear_bounds(&in->where->query, &g->form, in->where->point, &bounds) || bounds.low >= 0)
        return true;
    if (bounds.high < 0 || g->depth >= in->budget->depth || !*in->steps_left || is_circular(g))
        return false;
    --*in->steps_left;

    guard_list list;
    gather(in, &g->form, &list);
    const term *latest = linear_latest_term(&g->form);
    remainders others;
    if (by_shrinking(in, g, &list, latest->name, &others))
        return true;
    /* The range of a single name already reflects its definition. */
    if (g->form.count == 1 && !g->depth && !in->splits)
        return by_other_guards(in, g, &list, &others);
    return by_definition(in, g, latest) || by_phi(in, g, latest, false) ||
           by_other_guards(in, g, &list, &others) || by_phi(in, g, latest, true) ||
           by_other_join(in, g, latest, &list) || by_range(in, g, latest);
}

unsigned prove_allowance(guard_store *store, unsigned wanted)
{
    unsigned room = SHORT_SEARCH + (store->debt < MAX_DEBT ? MAX_DEBT - store->debt : 0);
    return wanted < room ? wanted : room;
}

void prove_charge(guard_store *store, unsigned wasted)
{
    if (wasted > SHORT_SEARCH)
        store->debt += wasted - SHORT_SEARCH;
    else if (!store->is_thrifty)
        store->debt -= store->debt < SHORT_SEARCH - wasted ? store->debt : SHORT_SEARCH - wasted;
}

void prove_limit_waste(guard_store *store, unsigned steps)
{
    store->is_thrifty = true;
    store->debt = steps < MAX_DEBT ? MAX_DEBT - steps : 0;
}

bool prove_where(guard_store *store, const proof_budget *budget, const linear *form,
                 situation *where, const guard *given)
{
    unsigned allowed = prove_allowance(store, budget->steps), steps = allowed;
    setting in = {store, budget, &steps, where, .given = given, .may_use_siblings = true};
    goal top = {.form = *form};
    bool is_proved = prove(&in, &top);
    if (!is_proved)
        prove_charge(store, allowed - steps);
    return is_proved;
}

bool prove_nonnegative(guard_store *store, const proof_budget *budget, const linear *form,
                       ir_point point, const constraint *given)
{
    situation where;
    situation_begin(&where, store->query, point);
    interval bounds;
    if ((given && !situation_constrain(&where, given->name, given->values)) ||
        (!form->invalid && (!linear_bounds(&where.query, form, point, &bounds) || bounds.low >= 0)))
        return true;
    linear opened;
    expand_form(&where.query, form, point, &opened);
    return prove_where(store, budget, &opened, &where, NULL);
}
