/* Loop versioning: collects the conditions of a loop's guard, and decides whether it is
   profitable. */
#include "ir/order.h"
#include "passes/loops/plan.h"

enum {
    /* In the host's estimate of instructions. */
    MAX_SIZE = 240,
    MAX_PEELED_SIZE = 120,
    MAX_SPLIT_SIZE = 64,
    /* The cost of executing a check once, including the optimisations that it blocks. */
    CHECK_COST = 3,
    BARE_CHECK_COST = 2,
    CALL_COST = 60,
    /* That of loading a size again, with its share of the arithmetic on it. */
    RELOAD_COST = 2,
    /* A fortified call of at most this length becomes a few moves once it is unchecked. */
    INLINE_LENGTH = 64,
    /* The removed checks must take at least 1/LEAST_SHARE of the loop's time. */
    LEAST_SHARE = 12,
    /* The same for a split that removes no check, which must save more to pay for its copies. */
    LEAST_SPLIT_SHARE = 7,
    /* Assumed trip counts: for a loop with only computable exits, and for any other. */
    COUNTED_TRIPS = 24,
    UNCOUNTED_TRIPS = 8,
    /* If data may end a loop at once, a guard that would then lose over SMALL_LOSS comes after the
       first iteration.  What it loads stays in registers during that iteration, so it must be
       little. */
    SMALL_LOSS = 4,
    MAX_DELAYED_LOADS = 4,
    /* Attempts that may hoist loads which a store may alias. */
    MAX_ATTEMPTS = 4,
};

typedef struct attempt {
    version_scope scope;
    /* The checks that the guard removes, and those that are proved without it. */
    check_refs guarded, proved;
    loop_middle middle;
    bool has_unreadable;
    /* Set by `assess`: why the attempt is of no use, or else its code and the time that it saves.
     */
    const char *obstacle;
    loop_rewrite rewrite;
    double gain;
} attempt;

/* What an attempt may do. */
typedef struct tactics {
    load_trust trust;
    bool may_peel, hoists_sizes, compares_sizes, only_hoists;
} tactics;

static unsigned size_of(const ir_copier *copier, const ir_block *block)
{
    block_traits traits = copier->traits(block);
    return traits.size + traits.branch_size;
}

unsigned block_time(const loop_pass *owner, ir_block *block)
{
    const ir_check *before = check_at(owner, ir_read(ir_read(block)->dominator)->branch);
    if (before && before->failing->to == block && block->pred_count == 1)
        return 0;
    unsigned time = size_of(owner->host->copier, block);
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
        *size += size_of(copier, loop->blocks[i]);
    }
    return true;
}

/* GCC's own estimate is of no use: it counts each check as a likely exit. */
static double estimated_trip_count(version_scope *scope, const ir_loop *loop)
{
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

/* How often BLOCK runs for each entry to the scope. */
static double frequency_of(version_scope *scope, const ir_block *block)
{
    const ir_copier *copier = scope->owner->host->copier;
    double entries = copier->frequency(scope->loop->entry->from), frequency = 1;
    if (scope->owner->host->is_profile_measured && entries > 0)
        return copier->frequency(block) / entries;
    for (const ir_loop *loop = loop_of(scope->owner, block); loop != scope->loop->outer;
         loop = loop->outer) {
        /* An inner loop is seldom skipped. */
        bool is_sure = loop_of(scope->owner, block) != loop;
        frequency *= estimated_trip_count(scope, loop) /
                     (is_sure || ir_dominates(block, loop->latch->from) ? 1 : 2);
        block = loop->header;
    }
    return frequency;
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

static bool is_hoisted(version_scope *scope, ir_node *load)
{
    return variable_is_computed(scope, variable_of(scope, load)) &&
           !map_get(&scope->owner->removed, node_key(load));
}

static double time_saved(attempt *a)
{
    version_scope *scope = &a->scope;
    double time = 0;
    for (unsigned i = 0; i < a->guarded.count; i++)
        time +=
            cost_of(a->guarded.items[i]) * frequency_of(scope, a->guarded.items[i]->node->block);
    for (unsigned i = 0; i < a->middle.border_count; i++)
        time += CHECK_COST * frequency_of(scope, a->middle.tests.items[i]->node->block);
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (is_hoisted(scope, load) && (variable_of(scope, load)->overwriters.count ||
                                        scope->owner->host->stays_in_loop(scope->loop, load)))
            time += RELOAD_COST * frequency_of(scope, load->block);
    }
    return time;
}

typedef struct check_needs {
    /* Some checks, such as that of a string's length, cannot be stated in ranges. */
    enum { NEEDS_UNSTATED, NEEDS_LISTED } kind;
    requirement_list open;
} check_needs;

/* Null if they cannot be stated. */
static const requirement_list *open_requirements(loop_pass *owner, const ir_check *check)
{
    check_needs *needs = map_get(&owner->requirements, node_key(check->node));
    if (!needs) {
        needs = ARENA_NEW(owner->memory, check_needs, 1);
        needs->kind = requirements_unproved(owner->engine, check, &needs->open) ? NEEDS_LISTED
                                                                                : NEEDS_UNSTATED;
        map_add(&owner->requirements, owner->memory, node_key(check->node), needs);
    }
    return needs->kind == NEEDS_LISTED ? &needs->open : NULL;
}

static void guard_checks(attempt *a, const check_refs *checks)
{
    version_scope *scope = &a->scope;
    /* Once a guarded check can recover, later proofs may assume that its arithmetic is exact, which
       holds only in the fast version. */
    bool counts_on_guard = false;
    for (unsigned i = 0; i < checks->count; i++) {
        const ir_check *check = checks->items[i];
        if (node_is_removed(scope, check->node))
            continue;
        const requirement_list *open = open_requirements(scope->owner, check);
        unsigned first = scope->conditions.count;
        scope_renew_budget(scope);
        guard_result result = open ? conditions_for_check(scope, check, open) : GUARD_UNBOUNDED;
        a->has_unreadable |= result == GUARD_UNREADABLE;
        if (result != GUARD_FOUND)
            continue;
        map_add(&scope->guarded, scope->memory, node_key(check->node), check->node);
        if (scope->conditions.count == first && !scope->has_overwriters && !counts_on_guard) {
            VECTOR_PUSH(scope->memory, a->proved, check);
            continue;
        }
        counts_on_guard |= check->recovers;
        VECTOR_PUSH(scope->memory, a->guarded, check);
    }
}

static bool has_condition(const version_scope *scope, condition_kind kind)
{
    for (unsigned i = 0; i < scope->conditions.count; i++)
        if (scope->conditions.items[i].kind == kind)
            return true;
    return false;
}

static void hoist_sizes(version_scope *scope, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++) {
        const ir_check *check = checks->items[i];
        const requirement_list *open = open_requirements(scope->owner, check);
        if (open && check->form != FORM_ARITHMETIC && !node_is_removed(scope, check->node)) {
            scope_renew_budget(scope);
            conditions_for_sizes(scope, open);
        }
    }
}

/* Whether each iteration tests data that may end the loop, as in a search.  Such loops often end
   at once. */
static bool may_end_at_once(version_scope *scope)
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

/* Finds the guard's conditions.  If a hoisted load has no alias test, starts again with that load
   treated as changing. */
static void find_guard(attempt *a, loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                       unsigned size, tactics allowed)
{
    map *unfixed = ARENA_NEW(owner->memory, map, 1);
    for (unsigned tried = 0;; tried++) {
        *a = (attempt){.scope = scope_of(owner, loop)};
        version_scope *scope = &a->scope;
        scope->unfixed = unfixed;
        scope->trust = tried < MAX_ATTEMPTS ? allowed.trust : TRUST_NONE;
        scope->may_peel = allowed.may_peel;
        if (!allowed.only_hoists)
            guard_checks(a, checks);
        /* This is a bet, and losing it must not cost the removal of other checks. */
        scope->may_compare_sizes = allowed.compares_sizes && !a->guarded.count;
        if (scope->may_compare_sizes)
            guard_checks(a, checks);
        scope->may_compare_sizes = false;
        if (allowed.hoists_sizes)
            hoist_sizes(scope, checks);
        bool peels = scope->may_peel = has_condition(scope, CONDITION_PEEL);
        if (loop->is_innermost && size <= MAX_SPLIT_SIZE && !peels && !allowed.only_hoists &&
            (checks->count || !may_end_at_once(scope)))
            split_find(scope, &a->middle);
        ir_node *changed = NULL;
        if (a->guarded.count || a->middle.end || scope->conditions.count)
            changed = conditions_for_aliases(scope);
        if (!changed && peels)
            changed = load_against_peeling(scope);
        if (!changed)
            return;
        for (unsigned i = 0; i < scope->loads.count; i++) {
            ir_node *load = scope->loads.items[i];
            if (variable_of(scope, load)->name == changed)
                map_add(unfixed, owner->memory, load->id, load);
        }
    }
}

void plan_loads(version_scope *scope, loop_plan *plan)
{
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (is_hoisted(scope, load))
            VECTOR_PUSH(scope->memory, plan->loads,
                        (hoisted_load){load, variable_of(scope, load)->copy});
    }
}

/* Folds the branches to __builtin_unreachable in the fast version.  Their ranges have been used by
   now, and as extra exits they would keep GCC from vectorizing the loop. */
static void drop_unreachable_tests(version_scope *scope, loop_plan *plan)
{
    for (unsigned i = 0; i < scope->loop->block_count; i++) {
        ir_block *block = scope->loop->blocks[i];
        if (!block->branch || block->branch->kind != IR_BRANCH ||
            node_is_removed(scope, block->branch) ||
            !linear_takes(block->branch->operands[0]->op.type))
            continue;
        unsigned side = ir_is_unreachable(ir_succ(block, 1));
        if (ir_is_unreachable(ir_succ(block, side)))
            VECTOR_PUSH(scope->memory, plan->tests, check_against(scope, ir_succ(block, side)));
    }
}

static unsigned count_loads(const loop_rewrite *rewrite)
{
    unsigned count = 0;
    for (unsigned i = 0; i < rewrite->steps.count; i++)
        count += rewrite->steps.items[i].copy && rewrite->steps.items[i].copy->kind == IR_LOAD;
    return count;
}

/* Writes the guard, and returns why it is not worth having, or null. */
static const char *assess(attempt *a, const check_refs *checks, bool may_peel)
{
    version_scope *scope = &a->scope;
    double saved = time_saved(a);
    if (!a->guarded.count && !a->middle.end && !(scope->conditions.count && saved > 0))
        return a->has_unreadable ? "a value that the guard needs cannot be loaded before it"
                                 : "its checks depend on values that change unpredictably";
    loop_rewrite *rewrite = &a->rewrite;
    *rewrite = (loop_rewrite){scope->loop, .peels = has_condition(scope, CONDITION_PEEL)};
    rewrite->needs_copy = a->guarded.count || a->middle.end || scope->has_overwriters ||
                          has_condition(scope, CONDITION_NONNEGATIVE) ||
                          has_condition(scope, CONDITION_NONZERO);
    if ((rewrite->needs_copy || rewrite->peels) &&
        saved * (a->guarded.count ? LEAST_SHARE : LEAST_SPLIT_SHARE) < time_taken(scope))
        return "the checks that could go are a small part of its work";
    if (scope->owner->pass->details)
        dump_conditions(scope->owner->pass->dump, scope);
    for (unsigned i = 0; i < checks->count; i++)
        rewrite->has_overflow_checks |= overflow_is_checked(checks->items[i]->node->op.overflow);
    bool is_short = !a->middle.end && may_end_at_once(scope);
    double trips = estimated_trip_count(scope, scope->loop), each = saved / trips;
    if (!guard_write(scope, rewrite) || (a->middle.end && !split_write(scope, &a->middle, rewrite)))
        return "the guard's numbers would be too large";
    if (is_short) {
        /* Such a loop is not vectorized, so a check costs only its own instructions. */
        each = each * BARE_CHECK_COST / CHECK_COST;
        bool is_risky = each / 2 + SMALL_LOSS < scope->cost;
        if (is_risky && !rewrite->peels && may_peel && count_loads(rewrite) <= MAX_DELAYED_LOADS &&
            !load_against_peeling(scope))
            guard_delay(scope, rewrite);
        saved = each * (is_risky && !rewrite->peels ? 1 : trips - rewrite->peels);
    }
    a->gain = saved - scope->cost;
    return a->gain < 0 ? "it is too short to pay for a guard" : NULL;
}

/* Whether every check in an inner loop of LOOP runs only a few times there.  A copy of LOOP then
   loses little by having no guards inside. */
static bool is_nearly_flat(loop_pass *owner, const ir_loop *loop, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++) {
        for (const ir_loop *inner = loop_of(owner, checks->items[i]->node->block); inner != loop;
             inner = inner->outer) {
            num trips = ranger_trips(owner->engine, inner->header);
            if (trips < 0 || trips >= UNCOUNTED_TRIPS)
                return false;
        }
    }
    return true;
}

static unsigned checks_covered(const attempt *a)
{
    return a->guarded.count + a->proved.count;
}

static void make_attempt(attempt *a, loop_pass *owner, const ir_loop *loop,
                         const check_refs *checks, unsigned size, tactics allowed)
{
    find_guard(a, owner, loop, checks, size, allowed);
    if (a->scope.wants_more_trust && checks_covered(a) < checks->count) {
        attempt bolder;
        allowed.trust = TRUST_ELEMENTS;
        find_guard(&bolder, owner, loop, checks, size, allowed);
        if (checks_covered(&bolder) > checks_covered(a))
            *a = bolder;
    }
    a->obstacle = assess(a, checks, allowed.may_peel);
}

/* Whether the guard of A leaves a size in the loop that a bolder one might hoist. */
static bool leaves_sizes(attempt *a)
{
    version_scope *scope = &a->scope;
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (!node_is_removed(scope, load) && (a->obstacle || !is_hoisted(scope, load)) &&
            (variable_of(scope, load)->overwriters.count ||
             scope->owner->host->stays_in_loop(scope->loop, load)))
            return true;
    }
    return false;
}

static unsigned count_branches(const check_refs *checks)
{
    unsigned count = 0;
    for (unsigned i = 0; i < checks->count; i++)
        count += checks->items[i]->form == FORM_BRANCH && checks->items[i]->kind == CHECK_ASSERTION;
    return count;
}

const char *plan_version(loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                         loop_plan *plan)
{
    unsigned size = 0;
    if (!loop_can_be_copied(owner, loop, &size))
        return "it cannot be copied";
    if (size > MAX_SIZE || size > owner->growth)
        return size > MAX_SIZE ? "it is too large" : "the function has grown enough";
    bool is_flat = is_nearly_flat(owner, loop, checks);
    tactics allowed = {TRUST_SIZES, .may_peel = is_flat && size <= MAX_PEELED_SIZE};
    attempt a, other;
    make_attempt(&a, owner, loop, checks, size, allowed);
    if (checks_covered(&a) < checks->count &&
        (leaves_sizes(&a) || (!a.guarded.count && count_branches(checks) > 1)) &&
        (is_flat || !a.obstacle)) {
        allowed.hoists_sizes = true;
        allowed.compares_sizes = is_flat;
        find_guard(&other, owner, loop, checks, size, allowed);
        if (!assess(&other, checks, allowed.may_peel) && (a.obstacle || other.gain > a.gain) &&
            other.proved.count >= a.proved.count)
            a = other;
    }
    for (unsigned i = 0; i < a.proved.count && pass_may_edit(owner->pass); i++)
        VECTOR_PUSH(owner->memory, plan->needless, a.proved.items[i]);
    if (a.obstacle) {
        if (!leaves_sizes(&a))
            return a.obstacle;
        find_guard(&other, owner, loop, checks, size,
                   (tactics){.hoists_sizes = true, .only_hoists = true});
        if (assess(&other, checks, false) || other.rewrite.needs_copy)
            return a.obstacle;
        a = other;
    }
    if (!pass_may_edit(owner->pass))
        return "the limit on edits is reached";
    owner->growth -= a.rewrite.needs_copy || a.rewrite.peels ? size : 0;
    if (owner->pass->details && a.rewrite.peels)
        fputs("      Guard comes after the first round\n", owner->pass->dump);
    plan->rewrite = a.rewrite;
    plan->checks = a.guarded;
    plan->tests = a.middle.tests;
    if (a.rewrite.needs_copy)
        drop_unreachable_tests(&a.scope, plan);
    plan_loads(&a.scope, plan);
    return NULL;
}
