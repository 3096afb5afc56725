#include "passes/warnings/bounds/bounds.h"

#include "ir/order.h"
#include "passes/warnings/bounds/demands.h"
#include "passes/warnings/bounds/search.h"
#include "passes/warnings/bounds/wording.h"
#include "passes/warnings/guesses/install.h"
#include "passes/warnings/judge.h"

static range known_range(range_query *query, ir_node *value, ir_point point)
{
    (void)query, (void)point;
    return ir_known(value->id ? ir_definition(value) : value);
}

static analysis *begin_statement(bounds_job *job)
{
    if (!job->analysis) {
        const analysis fresh = {
            .plain_query = {.at = known_range, .is_settled = query_is_always_settled},
            .job = job,
            .function = job->function,
            .host = job->host,
            .engine = guesses_new_ranger(job->function),
        };
        job->analysis = ARENA_COPY(ir_arena(job->function), &fresh);
    }
    job->analysis->visits_left = USUAL_VISITS;
    return job->analysis;
}

static bool has_only_iterations(const witness *w)
{
    for (unsigned i = 0; i < w->count; i++)
        if (!is_iteration(&w->choices[i]))
            return false;
    return true;
}

/* Whether some value comes from where a test or a loop stops. */
static bool has_limit(const witness *w)
{
    for (const choice *made = w->choices; made < w->choices + w->count; made++)
        if (made->kind != CHOICE_FIRST_ITERATION && made->kind != CHOICE_EDGE &&
            made->kind != CHOICE_RETURNED)
            return true;
    return false;
}

/* Whether the fault is one that programs commit on purpose. */
static bool is_idiom(const analysis *a, const witness *w, const measure *found)
{
    if (!found->has_extent)
        return false;
    const extent *room = &found->room;
    if (room->array.is_elastic)
        return !has_limit(w) || !found->is_off_by_one;
    if (room->kind != EXTENT_MEMBER || found->fault == FAULT_NEGATIVE_SIZE)
        return false;
    /* Going from a member to its container, and copying several members at once. */
    const linear end = form_sum(found->offset, &found->size, 1);
    return found->fault == FAULT_BELOW ? !w->count
                                       : is_number(&end) && (!w->count || has_only_iterations(w)) &&
                                             !(w->count && found->is_off_by_one) &&
                                             a->host->ends_with_member(&room->array, end.constant);
}

/* Whether VALUE is at the end of an integer type, where sentinels and saturated sizes lie. */
static bool is_limit_of_type(const linear *value)
{
    static const unsigned widths[] = {7, 8, 15, 16, 31, 32, 63, 64};
    for (size_t i = 0; is_number(value) && i < sizeof widths / sizeof *widths; i++) {
        const num distance = ((num)1 << widths[i]) - value->constant;
        if (distance == 1 || distance == 2)
            return true;
    }
    return false;
}

/* Whether SIDE of a branch goes on to other tests, or looks into a table of its own. */
static bool carries_on(ir_block *side)
{
    for (const ir_node *node = side->first; node; node = node->next)
        if (node->kind == IR_LOAD && node->operand_count)
            return true;
    const ir_block *next = side->succ_count == 1 ? ir_succ(side, 0)->to : side;
    return next->branch && !ir_heads_loop(next);
}

/* Whether TEST tells two kinds of value apart, and rejects neither. */
static bool is_dispatch(const ir_node *test, const ir_node *statement)
{
    for (unsigned i = 0; test->kind == IR_BRANCH && i < test->block->succ_count; i++) {
        ir_block *side = ir_succ(test->block, i)->to;
        if (side->pred_count == 1 && !ir_dominates(side, statement->block) && carries_on(side))
            return true;
    }
    return false;
}

/* Whether the index is the guarded value less a base, as for one group of an enumeration.  The
   guard then only marks where the next group starts. */
static bool is_rebased(const need *wanted, const choice *guard, const measure *found)
{
    return wanted->kind == NEED_ELEMENT && found->fault == FAULT_ABOVE &&
           is_number(&guard->value) && is_number(&found->offset) &&
           found->offset.constant < guard->value.constant * found->element_size;
}

/* Whether GUARD compares two variables, and its limit is a loop's counter or, by the other choices,
   next to zero.  So it is for `n` in `i < n`, which is not meant to limit that value. */
static bool is_incidental(analysis *a, const witness *w, const choice *guard)
{
    const ir_node *test = guard->source;
    if (test->kind != IR_BRANCH || ir_is_number(test->operands[1]))
        return false;
    const linear value = value_of_form(a, w, &guard->value);
    if (is_number(&value))
        return w->count > 1 && -1 <= value.constant && value.constant <= 1;
    ir_node *limit = value.invalid ? NULL : value.terms[0].name;
    return limit && limit->kind == IR_PHI && limit->block == test->block &&
           ir_heads_loop(test->block);
}

/* Whether the witness speaks for itself.  Limits that were tested separately need not be reached
   together, unless they pass the end by just one. */
static bool is_evidence(analysis *a, const need *wanted, const witness *w, const measure *found)
{
    unsigned guesses = 0;
    for (const choice *made = w->choices; made < w->choices + w->count; made++) {
        if (made->kind == CHOICE_STORED ||
            (made->kind == CHOICE_GUARD && is_incidental(a, w, made)) ||
            (made->kind == CHOICE_GUARD && is_access(wanted) && !found->is_off_by_one &&
             (is_dispatch(made->source, wanted->statement) || is_rebased(wanted, made, found))))
            return false;
        guesses += !is_iteration(made);
        /* A `switch` over all the values that can occur leaves a variable's first value behind. */
        if (made->edge && made->edge->kind == EDGE_IF_CASE)
            return false;
        const bool is_sentinel = made->kind == CHOICE_RETURNED
                                     ? found->fault == FAULT_NEGATIVE_SIZE
                                     : !is_iteration(made) && !found->is_off_by_one &&
                                           (found->size.constant == found->element_size ||
                                            made->value.constant > UINT8_MAX);
        if (is_sentinel && is_limit_of_type(&made->value))
            return false;
    }
    return guesses <= 1 || (guesses == 2 && found->is_off_by_one && found->fault != FAULT_BELOW);
}

static bool note_witness(analysis *a, const need *wanted, const witness *w, const measure *found,
                         void *data)
{
    (void)data;
    if (!found->fault) {
        if (a->job->own_id)
            offer_demand(a, wanted, w, found);
        return false;
    }
    if (!a->job->is_after_inlining && (is_idiom(a, w, found) || !is_evidence(a, wanted, w, found)))
        return false;
    return (!wanted->demand || demand_path(a, w, wanted) == PATH_OPEN) &&
           !path_is_plainly_closed(a, w, wanted->statement);
}

bool bounds_suspects(bounds_job *job, ir_node *statement)
{
    analysis *a = begin_statement(job);
    guesses_look_around(a->engine, 0, &a->visits_left);
    need_list list;
    list_needs(a, statement, &list);
    for (unsigned i = 0; i < list.count; i++)
        if (search_witnesses(a, &list.needs[i], note_witness, NULL))
            return true;
    return job->is_after_inlining && path_fails_a_test(a, statement);
}

/* The bounds that the engine has for SUM before STATEMENT. */
static interval engine_bounds(analysis *a, const ir_sum *sum, const ir_node *statement)
{
    interval total = {sum->constant, sum->constant};
    for (const ir_addend *each = sum->addends; each < sum->addends + sum->count; each++) {
        const interval values =
            irange_hull_or_type(ranger_at(a->engine, each->value, ir_before(statement)));
        total.low += each->factor * (each->factor > 0 ? values.low : values.high);
        total.high += each->factor * (each->factor > 0 ? values.high : values.low);
    }
    return total;
}

/* WANTED is not about an access. */
static bool always_fails(analysis *a, const need *wanted)
{
    const ir_node *statement = wanted->statement;
    interval values = engine_bounds(a, &wanted->start, statement);
    if (wanted->kind == NEED_DIVISOR)
        return !values.low && !values.high;
    if (wanted->times) {
        const interval by =
            irange_hull_or_type(ranger_at(a->engine, wanted->times, ir_before(statement)));
        const num corners[] = {values.low * by.low, values.low * by.high, values.high * by.low,
                               values.high * by.high};
        values = (interval){corners[0], corners[0]};
        for (unsigned i = 1; i < 4; i++)
            values = (interval){corners[i] < values.low ? corners[i] : values.low,
                                corners[i] > values.high ? corners[i] : values.high};
    }
    if (values.high < wanted->floor || values.low >= wanted->room.constant)
        return true;
    /* Negative on one side and too large on the other. */
    return wanted->kind != NEED_RESULT &&
           !irange_meets(ranger_at(a->engine, wanted->start.addends[0].value, ir_before(statement)),
                         0, wanted->room.constant - 1);
}

/* Whether the engine knows that VALUE is not what W makes it. */
static bool is_excluded(analysis *a, const witness *w, ir_node *value, ir_point point)
{
    if (!value->id || is_region(a, value) || value->op.type->kind != TYPE_INTEGER ||
        !ir_has_run(ir_definition(value), point))
        return false;
    const linear chosen = value_of(a, w, value);
    return is_number(&chosen) && !irange_contains(ranger_tightest(a->engine, value, point),
                                                  type_wrap(value->op.type, chosen.constant));
}

static bool can_ask_about(const analysis *a, const linear *form, ir_point point)
{
    for (const term *t = form->terms; t < form->terms + form->count; t++)
        if (is_region(a, t->name) || t->name->op.type->kind != TYPE_INTEGER ||
            !ir_has_run(t->name, point))
            return false;
    return !form->invalid && form->count;
}

static bool engine_refutes(analysis *a, const need *wanted, const witness *w, fault_kind fault)
{
    const ir_point point = ir_before(wanted->statement);
    /* The engine takes for granted that signed arithmetic does not overflow. */
    if (wanted->kind == NEED_RESULT)
        return false;
    for (unsigned i = 0; i < w->count; i++)
        if (is_excluded(a, w, w->choices[i].name, point))
            return true;
    const ir_sum *sums[] = {&wanted->start, &wanted->size};
    for (unsigned i = 0; i < 2; i++)
        for (unsigned j = 0; j < sums[i]->count; j++)
            if (is_excluded(a, w, sums[i]->addends[j].value, point))
                return true;
    const witness none = {0};
    measure all;
    measure_need(a, &none, wanted, &all);
    const linear spare = form_sum(form_sum(all.room.size, &all.offset, -1), &all.size, -1);
    return fault == FAULT_ABOVE && all.has_extent && can_ask_about(a, &spare, point) &&
           ranger_shows(a->engine, &spare, point);
}

typedef struct examination {
    bounds_grade grade;
    bounds_finding *finding;
} examination;

static void look_around(analysis *a)
{
    guesses_look_around(a->engine, a->job->is_after_inlining ? 0 : USUAL_DEPTH, &a->visits_left);
}

static bool examine_witness(analysis *a, const need *wanted, const witness *w, const measure *found,
                            void *data)
{
    examination *result = data;
    if (!found->fault)
        return false;
    path_state state = path_to(a, w, wanted, found, NULL);
    look_around(a);
    if (state == PATH_CLOSED || engine_refutes(a, wanted, w, found->fault))
        return false;
    if (!is_access(wanted) && !(has_only_iterations(w) && wanted->kind != NEED_ALLOCATION)) {
        /* The size on one path is no evidence of ours, but it supports a warning of GCC's. */
        if (wanted->kind == NEED_ALLOCATION)
            result->grade = GRADE_SUSPECT;
        if (!always_fails(a, wanted))
            return false;
        state = a->job->is_after_inlining ? state : PATH_OPEN;
    }
    result->grade = GRADE_SUSPECT;
    if (state != PATH_OPEN || is_idiom(a, w, found) || !is_evidence(a, wanted, w, found) ||
        (wanted->demand && demand_path(a, w, wanted) != PATH_OPEN))
        return false;
    result->grade = GRADE_FAULTY;
    if (!a->job->is_after_inlining)
        word_finding(a, wanted, w, found, result->finding);
    return true;
}

bounds_grade bounds_examine(bounds_job *job, ir_node *statement, bounds_finding *finding)
{
    analysis *a = begin_statement(job);
    look_around(a);
    ranger_forgive_waste(a->engine);
    if (!warning_reaches(a->engine, statement))
        return GRADE_DEAD;
    examination result = {GRADE_NO_EVIDENCE, finding};
    need_list list;
    list_needs(a, statement, &list);
    for (unsigned i = 0; i < list.count && result.grade != GRADE_FAULTY; i++)
        search_witnesses(a, &list.needs[i], examine_witness, &result);
    return result.grade;
}
