/* Decides whether a loop gets a fast lane, and what its guard measures. */
#include "ir/order.h"
#include "passes/values/lane.h"

#include <limits.h>
#include <math.h>

enum {
    /* In the host's estimate of instructions. */
    MAX_SIZE = 240,
    /* The lane must save 1/LEAST_SHARE of the loop's time. */
    LEAST_SHARE = 12,
    /* The same if it scans as it goes, which brings more code and more live values. */
    LEAST_SCANNING_SHARE = 8,
    /* A guard that fails may add 1/WASTED_SHARE to the loop's time. */
    WASTED_SHARE = 12,
    /* In instructions: for one run of the guard, and for each iteration. */
    GUARD_COST = 50,
    SYMBOL_COST = 5,
    STREAM_COST = 40,
    WRITER_COST = 8,
    WATCH_COST = 4,
    /* A lane that pays only if it is longer is not worth its code. */
    MAX_LEAST_LENGTH = 256,
    LEAST_LENGTH = 2,
    /* The first and the last iteration keep their checks, so a guarded region suits a loop better
       that is known to be shorter than this. */
    LEAST_TRIPS = 14,
};

/* Instructions for each byte that a scan reads with vectors, and for each element without. */
static const double VECTOR_SCAN_COST = 0.4, SCALAR_SCAN_COST = 8;

/* A cheap scan stays even if typical data would pass without it, as real data may not. */
static const double LEAST_BETTERMENT = 1.1;

static double typical_trips(void *search, const ir_loop *loop)
{
    return count_of(search, loop)->typical;
}

static double frequency_in(lane_search *search, const ir_block *block)
{
    return frequency_in_iteration(&search->scope, block, typical_trips, search);
}

static double iteration_time(lane_search *search)
{
    const version_scope *scope = &search->scope;
    double time = 0;
    for (unsigned i = 0; i < scope->loop->block_count; i++) {
        ir_block *block = scope->loop->blocks[i];
        time += frequency_in(search, block) * block_time(scope->owner, block);
    }
    return time;
}

/* In instructions.  GAIN and SCANS are for each iteration, and GUARD for each run of the guard. */
typedef struct lane_balance {
    double gain, scans, guard;
    /* The fewest iterations for which the scans can use vectors. */
    double least_length;
} lane_balance;

static void charge_stream(const estimates *e, const stream *s, lane_balance *balance)
{
    double step = fabs((double)s->place.step);
    balance->guard += STREAM_COST;
    if (s->place.inner)
        balance->guard += SCALAR_SCAN_COST * count_of(e->search, s->place.inner)->typical;
    if (!step)
        return;
    balance->scans += VECTOR_SCAN_COST * step;
    balance->least_length = fmax(balance->least_length, e->search->owner->host->scan_bytes / step);
}

/* Whether the host would vectorize the lane, which then gains far more than the checks cost. */
static bool frees_vectorizer(const estimates *e)
{
    const value_pass *owner = e->search->owner;
    const ir_loop *loop = e->search->scope.loop;
    const check_refs *checks = checks_in(&owner->loops, loop);
    unsigned open = 0;
    for (unsigned i = 0; i < checks->count; i++)
        open += check_is_open(owner, checks->items[i]);
    for (unsigned i = 0; !owner->host->versions_for_aliases && i < e->search->streams.count; i++)
        if (e->search->streams.items[i]->writers.count)
            return false;
    return owner->host->vectorizes_freely && open == e->goals.count && !e->is_used[e->feedback] &&
           owner->loops.host->copier->may_be_vectorized(loop->header);
}

static lane_balance balance_of(const estimates *e, double time)
{
    lane_balance balance = {.guard = GUARD_COST, .least_length = LEAST_LENGTH};
    for (const lane_goal *goal = e->goals.items; goal < e->goals.items + e->goals.count; goal++)
        balance.gain += check_cost(goal->check) * frequency_in(e->search, goal->check->node->block);
    if (e->goals.count && frees_vectorizer(e))
        balance.gain += time / 3;
    for (unsigned id = 1; id <= e->symbol_count; id++) {
        const symbol *each = &e->symbols[id];
        if (!e->is_used[id])
            continue;
        balance.guard += SYMBOL_COST * (1 + each->carried.count);
        if (each->kind == SYMBOL_STREAM || each->kind == SYMBOL_TOTAL) {
            charge_stream(e, each->stream, &balance);
            balance.guard += WRITER_COST * each->stream->writers.count;
        }
        if (each->kind == SYMBOL_FEEDBACK) {
            balance.gain -= WATCH_COST * e->watched.count;
            balance.guard += STREAM_COST * (1 + 4 * e->fed.count);
        }
    }
    balance.gain -= balance.scans;
    return balance;
}

static estimates *estimate(lane_search *search, bool allows_feedback)
{
    estimates *e = ARENA_NEW(search->scope.memory, estimates, 1);
    e->search = search;
    e->allows_feedback = allows_feedback;
    estimates_make(e);
    return e;
}

/* Starts with everything measured, and leaves out each scan that costs more than it saves. */
static const estimates *choose(lane_search *search, double time)
{
    const estimates *best = estimate(search, true);
    for (unsigned id = best->symbol_count; id > 0; id--) {
        const symbol *each = &best->symbols[id];
        if (!best->is_used[id] || (each->kind != SYMBOL_STREAM && each->kind != SYMBOL_FEEDBACK))
            continue;
        if (each->stream)
            each->stream->is_excluded = true;
        const estimates *fewer = estimate(search, best->allows_feedback && each->stream);
        if (balance_of(fewer, time).gain >= balance_of(best, time).gain * LEAST_BETTERMENT) {
            best = fewer;
            id = best->symbol_count + 1;
        } else if (each->stream) {
            each->stream->is_excluded = false;
        }
    }
    return best;
}

/* An upper bound on what a lane could save in each iteration. */
static double cost_of_checks(lane_search *search)
{
    const check_refs *checks = checks_in(search->scope.owner, search->scope.loop);
    double cost = 0;
    for (unsigned i = 0; i < checks->count; i++) {
        const ir_check *check = checks->items[i];
        if (is_overflow_check(check) && check_is_open(search->owner, check))
            cost += check_cost(check) * frequency_in(search, check->node->block);
    }
    return cost;
}

/* Whether the loop can make LENGTH iterations besides its first and its last. */
static bool can_last(lane_search *search, double length)
{
    const ir_loop_host *host = search->scope.owner->host;
    const ir_loop *loop = search->scope.loop;
    double entries = host->copier->frequency(loop->entry->from);
    if (host->is_profile_measured && host->copier->frequency(loop->header) < (length + 2) * entries)
        return false;
    num room = form_values(&search->scope, search->exit->room, ir_along(loop->entry)).high;
    return num_le((num)fmax(2 * length + 2, LEAST_TRIPS) * search->exit->stride->constant, room);
}

bool plan_lane(value_pass *self, const ir_loop *loop, value_plan *plan)
{
    loop_pass *loops = &self->loops;
    unsigned size = 0;
    if (!loop_can_be_copied(loops, loop, &size) || size > MAX_SIZE || 2 * size > loops->growth)
        return false;
    lane_search search = {self, .scope = scope_of(loops, loop)};
    search.exit = only_exit(&search, loop);
    search.last_iteration = search.exit ? exit_iteration(&search.scope, loop, search.exit) : NULL;
    if (!search.last_iteration || !can_last(&search, LEAST_LENGTH))
        return false;
    const double time = iteration_time(&search);
    if (cost_of_checks(&search) * LEAST_SHARE < time)
        return false;
    streams_find(&search);
    const estimates *chosen = choose(&search, time);
    const lane_balance balance = balance_of(chosen, time);
    if (loops->pass->details)
        fprintf(loops->pass->dump,
                "Values: A lane at BB %u would remove %u checks, and save %.1f of %.1f "
                "instructions in each iteration\n",
                loop->header->id, chosen->goals.count, balance.gain, time);
    if (loops->pass->details)
        dump_goals(loops->pass->dump, chosen);
    if (balance.gain * (balance.scans ? LEAST_SCANNING_SHARE : LEAST_SHARE) < time)
        return false;
    double least_length =
        ceil(fmax(balance.least_length, balance.guard / fmin(balance.gain, time / WASTED_SHARE)));
    if (least_length > MAX_LEAST_LENGTH || !can_last(&search, least_length))
        return false;
    ir_lane *lane = lane_write(chosen, (unsigned)least_length, balance.scans * WASTED_SHARE > time);
    if (!lane)
        return false;
    loops->growth -= size * (1 + loop->is_innermost);
    for (unsigned i = 0; i < chosen->goals.count; i++)
        VECTOR_PUSH(loops->memory, plan->checks, chosen->goals.items[i].check);
    plan->lane = lane;
    plan->exit = check_against(&search.scope, search.exit->leaving);
    return true;
}
