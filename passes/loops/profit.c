/* Weighs what a guard costs against what it saves.  Times are in the host's estimate of
   instructions. */
#include "passes/loops/profit.h"

#include "ir/order.h"

enum {
    /* Executing a check once: with the optimisations that it blocks, and without them. */
    CHECK_COST = 3,
    BARE_CHECK_COST = 2,
    CALL_COST = 60,
    /* Loading a size again, with its share of the arithmetic on it. */
    RELOAD_COST = 2,
    /* A fortified call of at most this length becomes a few moves once it is unchecked. */
    INLINE_LENGTH = 64,
    /* The removed checks must take at least 1/LEAST_SHARE of the loop's time. */
    LEAST_SHARE = 12,
    /* The same for copies that remove no check, which must save more to pay for their code. */
    LEAST_SPLIT_SHARE = 7,
    /* Assumed trip counts: for a loop with only computable exits, and for any other. */
    COUNTED_TRIPS = 24,
    UNCOUNTED_TRIPS = 8,
    /* If data may end a loop at once, a guard that would then lose over SMALL_LOSS comes after the
       first iteration.  GCC then keeps what that iteration may have loaded in registers, so the
       guard must have few loads from under a condition. */
    SMALL_LOSS = 4,
    MAX_DELAYED_LOADS = 3,
    /* A guard that takes more than SHORT_TRIPS to pay first tests that the loop will make them.  If
       it costs over HUGE_GUARD, it is refused. */
    SHORT_TRIPS = 4,
    HUGE_GUARD = 96,
};

unsigned block_size(const loop_pass *owner, const ir_block *block)
{
    block_traits traits = owner->host->copier->traits(block);
    return traits.size + traits.branch_size;
}

unsigned block_time(const loop_pass *owner, ir_block *block)
{
    const ir_check *before = check_at(owner, ir_read(ir_read(block)->dominator)->branch);
    if (before && before->failing->to == block && block->pred_count == 1)
        return 0;
    unsigned time = block_size(owner, block);
    for (const ir_node *node = block->first; node; node = node->next)
        if (node->kind == IR_CALL && !owner->host->is_silent(node))
            time += CALL_COST;
    return time;
}

bool loop_can_be_copied(const loop_pass *owner, const ir_loop *loop, unsigned *size)
{
    const ir_copier *copier = owner->host->copier;
    for (unsigned i = 0; i < loop->block_count; i++) {
        if (!copier->traits(loop->blocks[i]).may_copy)
            return false;
        *size += block_size(owner, loop->blocks[i]);
    }
    return true;
}

/* GCC's own estimate is of no use: it counts each check as a likely exit. */
static double estimated_trip_count(void *context, const ir_loop *loop)
{
    version_scope *scope = context;
    const exit_list *exits = exits_of(scope, loop);
    bool is_counted = false, is_constant = false, may_end_early = false;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (check_at(scope->owner, exit->leaving->from->branch))
            continue;
        is_counted |= exit->kind == EXIT_COMPUTABLE;
        is_constant |= exit->kind == EXIT_COMPUTABLE && poly_is_number(exit->room);
        may_end_early |= exit->kind == EXIT_DATA_DEPENDENT;
    }
    num usual = is_counted && !may_end_early ? COUNTED_TRIPS : UNCOUNTED_TRIPS;
    num most = ranger_trips(scope->owner->engine, loop->header);
    if (most < 0 || most >= usual)
        return (double)usual;
    return is_constant ? (double)most + 1 : (double)most / 2 + 1;
}

double frequency_in_iteration(version_scope *scope, const ir_block *block, trip_estimator *trips,
                              void *context)
{
    const ir_copier *copier = scope->owner->host->copier;
    double iterations = copier->frequency(scope->loop->header);
    if (scope->owner->host->is_profile_measured && iterations > 0)
        return copier->frequency(block) / iterations;
    const ir_loop *loop = loop_of(scope->owner, block);
    /* Only a block of the innermost loop counts for half, as an inner loop is seldom skipped. */
    double frequency = ir_dominates(block, loop->latch->from) ? 1 : 0.5;
    for (; loop != scope->loop; loop = loop->outer)
        frequency *= trips(context, loop);
    return frequency;
}

/* How often BLOCK runs for each entry to the scope. */
static double frequency_of(version_scope *scope, const ir_block *block)
{
    const ir_copier *copier = scope->owner->host->copier;
    double entries = copier->frequency(scope->loop->entry->from);
    if (scope->owner->host->is_profile_measured && entries > 0)
        return copier->frequency(block) / entries;
    return estimated_trip_count(scope, scope->loop) *
           frequency_in_iteration(scope, block, estimated_trip_count, scope);
}

static double time_taken(version_scope *scope)
{
    double time = 0;
    for (unsigned i = 0; i < scope->loop->block_count; i++)
        time += frequency_of(scope, scope->loop->blocks[i]) *
                block_time(scope->owner, scope->loop->blocks[i]);
    return time;
}

static double cost_of(const ir_check *check)
{
    if (check->kind != CHECK_FORTIFY)
        return CHECK_COST;
    /* The space that is left takes as much to compute as to test. */
    return !check->value.count && check->value.constant <= INLINE_LENGTH ? CALL_COST
                                                                         : 2 * CHECK_COST;
}

bool load_is_repeated(version_scope *scope, ir_node *load)
{
    return variable_of(scope, load)->overwriters.count ||
           scope->owner->host->stays_in_loop(scope->loop, load);
}

bool load_is_hoisted(version_scope *scope, ir_node *load)
{
    return variable_is_computed(scope, variable_of(scope, load)) &&
           !map_get(&scope->owner->removed, node_key(load));
}

/* BLOCK, or the preheader of its inner loop, to which that loop's own guard would move its loads.
 */
static const ir_block *outside_inner_loops(const version_scope *scope, const ir_block *block)
{
    for (const ir_loop *loop; (loop = loop_of(scope->owner, block)) != scope->loop;)
        block = loop->entry->from;
    return block;
}

static bool is_conditional(const version_scope *scope, const ir_block *block)
{
    return !ir_dominates(block, loop_of(scope->owner, block)->latch->from);
}

/* Whether every iteration still has a check that is a branch, and so blocks what the others do. */
static bool keeps_branch(const version_scope *scope, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++) {
        const ir_check *check = checks->items[i];
        if (check->form == FORM_BRANCH && !node_is_removed(scope, check->node) &&
            !is_conditional(scope, check->node->block))
            return true;
    }
    return false;
}

static double time_saved(attempt *a, const check_refs *checks)
{
    version_scope *scope = &a->scope;
    bool is_blocked = keeps_branch(scope, checks);
    double time = 0;
    for (unsigned i = 0; i < a->guarded.count; i++) {
        const ir_block *block = a->guarded.items[i]->node->block;
        /* A check that may seldom run, and whose removal frees nothing else, counts for little. */
        double weight = is_blocked && is_conditional(scope, block) ? 0.5 : 1;
        time += weight * cost_of(a->guarded.items[i]) * frequency_of(scope, block);
    }
    for (unsigned i = 0; i < a->middle.border_count; i++)
        time += CHECK_COST * frequency_of(scope, a->middle.tests.items[i]->node->block);
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (load_is_hoisted(scope, load) && load_is_repeated(scope, load))
            time += RELOAD_COST * frequency_of(scope, outside_inner_loops(scope, load->block));
    }
    return time;
}

bool has_condition(const version_scope *scope, condition_kind kind)
{
    for (unsigned i = 0; i < scope->conditions.count; i++)
        if (scope->conditions.items[i].kind == kind)
            return true;
    return false;
}

bool may_end_at_once(version_scope *scope)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    bool is_counted = false;
    unsigned halves = 0;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        const ir_block *block = exit->leaving->from;
        if (check_at(scope->owner, block->branch))
            continue;
        is_counted |= exit->kind == EXIT_COMPUTABLE;
        if (exit->kind == EXIT_DATA_DEPENDENT)
            halves += ir_dominates(block, scope->loop->latch->from) ? 2 : 1;
    }
    return scope->loop->is_innermost && !scope->owner->host->is_profile_measured &&
           (halves >= 2 || !is_counted);
}

static unsigned count_conditional_loads(const loop_rewrite *rewrite)
{
    unsigned count = 0;
    for (unsigned i = 0; i < rewrite->steps.count; i++) {
        const ir_node *copy = rewrite->steps.items[i].copy;
        count +=
            copy && copy->kind == IR_LOAD && !ir_dominates(copy->block, rewrite->loop->latch->from);
    }
    return count;
}

/* Sends runs of fewer than TRIPS iterations to the slow version. */
static void skip_short_runs(version_scope *scope, loop_rewrite *rewrite, unsigned trips)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (exit->kind == EXIT_COMPUTABLE && !check_at(scope->owner, exit->leaving->from->branch) &&
            form_is_fixed(exit->room) && exit->room->count && poly_is_number(exit->stride)) {
            /* With a ROOM of 0 the loop makes two iterations. */
            guard_skip_below(scope, rewrite, exit->room, (trips - 2) * exit->stride->constant);
            return;
        }
    }
}

/* For a loop that may end at once, where an iteration saves EACH.  Delays the guard if that helps,
   and returns how many of the loop's TRIPS may be counted on. */
static double trips_after_guard(attempt *a, double trips, double each, bool may_peel,
                                bool leaves_checks)
{
    loop_rewrite *rewrite = &a->rewrite;
    /* Such a run makes about half an iteration. */
    if (!rewrite->peels && each / 2 + SMALL_LOSS < a->scope.cost) {
        if (!may_peel || count_conditional_loads(rewrite) > MAX_DELAYED_LOADS ||
            load_against_peeling(&a->scope))
            return 1;
        guard_delay(&a->scope, rewrite);
    }
    trips -= rewrite->peels;
    return leaves_checks && trips > SHORT_TRIPS ? SHORT_TRIPS : trips;
}

static bool is_worth_its_code(attempt *a, double trips, double saved)
{
    /* Peeling alone has no test, so whatever it saves is a gain in time. */
    bool pays_for_peeling = saved >= trips * 2 * RELOAD_COST;
    if (!a->rewrite.needs_copy)
        return !a->rewrite.peels || pays_for_peeling;
    if (a->scope.spares_peeling && pays_for_peeling)
        return true;
    return saved * (a->guarded.count ? LEAST_SHARE : LEAST_SPLIT_SHARE) >= time_taken(&a->scope);
}

const char *attempt_assess(attempt *a, const check_refs *checks, bool may_peel)
{
    version_scope *scope = &a->scope;
    const pass_context *pass = scope->owner->pass;
    double saved = time_saved(a, checks);
    if (!a->guarded.count && !a->middle.end && !(scope->conditions.count && saved > 0))
        return a->has_unreadable ? "a value that the guard needs cannot be loaded before it"
                                 : "its checks depend on values that change unpredictably";
    loop_rewrite *rewrite = &a->rewrite;
    *rewrite = (loop_rewrite){scope->loop, .peels = has_condition(scope, CONDITION_PEEL)};
    rewrite->needs_copy = a->guarded.count || a->middle.end || scope->has_overwriters ||
                          has_condition(scope, CONDITION_NONNEGATIVE) ||
                          has_condition(scope, CONDITION_NONZERO);
    double trips = estimated_trip_count(scope, scope->loop), each = saved / trips;
    if (!is_worth_its_code(a, trips, saved))
        return "the checks that could go are a small part of its work";
    if (pass->details)
        dump_conditions(pass->dump, scope);
    for (unsigned i = 0; i < checks->count; i++)
        rewrite->has_overflow_checks |= overflow_is_checked(checks->items[i]->node->op.overflow);
    if (!guard_write(scope, rewrite) || (a->middle.end && !split_write(scope, &a->middle, rewrite)))
        return "the guard's numbers would be too large";
    if (may_end_at_once(scope)) {
        /* Such a loop is not vectorized, so a check costs only its own instructions. */
        each = each * BARE_CHECK_COST / CHECK_COST;
        trips = trips_after_guard(a, trips, each, may_peel, a->guarded.count < checks->count);
    }
    if (pass->details)
        fprintf(pass->dump, "      Guard costs %u, and saves %.1f in each round\n", scope->cost,
                each);
    bool pays_slowly = scope->cost > each * SHORT_TRIPS;
    if (each * trips < scope->cost || (pays_slowly && scope->cost > HUGE_GUARD))
        return "it is too short to pay for a guard";
    /* Attempts are compared on a short run, where a costly guard shows. */
    a->gain = each * (trips < UNCOUNTED_TRIPS ? trips : UNCOUNTED_TRIPS) - scope->cost;
    if (pays_slowly && rewrite->needs_copy && !a->middle.end)
        skip_short_runs(scope, rewrite, (unsigned)(scope->cost / each) + 1);
    return NULL;
}
