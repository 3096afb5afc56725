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
    CALL_COST = 60,
    /* The removed checks must take at least 1/LEAST_SHARE of the loop's time. */
    LEAST_SHARE = 12,
    /* The same for a split that removes no check, which must save more to pay for its copies. */
    LEAST_SPLIT_SHARE = 7,
    /* Assumed trip counts: for a loop with only computable exits, and for any other. */
    COUNTED_TRIPS = 24,
    UNCOUNTED_TRIPS = 8,
    /* Attempts that may hoist loads which a store may alias. */
    MAX_ATTEMPTS = 4,
};

typedef struct attempt {
    version_scope scope;
    /* The checks that the guard removes, and those that are proved without it. */
    check_refs guarded, proved;
    loop_middle middle;
    bool has_unreadable;
} attempt;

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
    bool is_counted = false, may_end_early = false;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        if (check_at(scope->owner, exit->leaving->from->branch))
            continue;
        is_counted |= exit->kind == EXIT_COMPUTABLE;
        may_end_early |= exit->kind == EXIT_DATA_DEPENDENT;
    }
    num usual = is_counted && !may_end_early ? COUNTED_TRIPS : UNCOUNTED_TRIPS;
    num most = ranger_trips(scope->owner->engine, loop->header);
    return (double)(most >= 0 && most < usual ? most + 1 : usual);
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

static double time_saved(attempt *a)
{
    double tests = 0;
    for (unsigned i = 0; i < a->guarded.count; i++)
        tests += frequency_of(&a->scope, a->guarded.items[i]->node->block);
    for (unsigned i = 0; i < a->middle.border_count; i++)
        tests += frequency_of(&a->scope, a->middle.tests.items[i]->node->block);
    return CHECK_COST * tests;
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

static bool needs_peeling(const version_scope *scope)
{
    for (unsigned i = 0; i < scope->conditions.count; i++)
        if (scope->conditions.items[i].kind == CONDITION_PEEL)
            return true;
    return false;
}

/* Finds the guard's conditions.  If a hoisted load has no alias test, starts again with that load
   treated as changing. */
static void find_guard(attempt *a, loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                       unsigned size, load_trust trust)
{
    map *unfixed = ARENA_NEW(owner->memory, map, 1);
    bool may_peel = loop->is_innermost && size <= MAX_PEELED_SIZE;
    for (unsigned tried = 0;; tried++) {
        *a = (attempt){.scope = scope_of(owner, loop)};
        version_scope *scope = &a->scope;
        scope->unfixed = unfixed;
        scope->trust = tried < MAX_ATTEMPTS ? trust : TRUST_NONE;
        scope->may_peel = may_peel;
        guard_checks(a, checks);
        scope->may_peel = false;
        /* The conditions describe the loop from iteration 0 on, so a peeled iteration must not be
           able to change what the guard loads. */
        if (needs_peeling(scope) && scope->has_overwriters) {
            may_peel = false;
            continue;
        }
        if (loop->is_innermost && size <= MAX_SPLIT_SIZE && !needs_peeling(scope))
            split_find(scope, &a->middle);
        ir_node *changed = a->guarded.count || a->middle.end ? conditions_for_aliases(scope) : NULL;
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
        const variable *v = variable_of(scope, load);
        if (variable_is_computed(scope, v) && !map_get(&scope->owner->removed, node_key(load)))
            VECTOR_PUSH(scope->memory, plan->loads, (hoisted_load){load, v->copy});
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

const char *plan_version(loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                         loop_plan *plan)
{
    unsigned size = 0;
    if (!loop_can_be_copied(owner, loop, &size))
        return "it cannot be copied";
    if (size > MAX_SIZE || size > owner->growth)
        return size > MAX_SIZE ? "it is too large" : "the function has grown enough";
    attempt a;
    find_guard(&a, owner, loop, checks, size, TRUST_SIZES);
    if (a.scope.wants_more_trust && a.guarded.count + a.proved.count < checks->count) {
        attempt bolder;
        find_guard(&bolder, owner, loop, checks, size, TRUST_ELEMENTS);
        if (bolder.guarded.count + bolder.proved.count > a.guarded.count + a.proved.count)
            a = bolder;
    }
    for (unsigned i = 0; i < a.proved.count && pass_may_edit(owner->pass); i++)
        VECTOR_PUSH(owner->memory, plan->needless, a.proved.items[i]);
    if (!a.guarded.count && !a.middle.end)
        return a.has_unreadable ? "a value that the guard needs cannot be loaded before it"
                                : "its checks depend on values that change unpredictably";
    double saved = time_saved(&a);
    if (saved * (a.guarded.count ? LEAST_SHARE : LEAST_SPLIT_SHARE) < time_taken(&a.scope))
        return "the checks that could go are a small part of its work";
    if (owner->pass->details)
        dump_conditions(owner->pass->dump, &a.scope);
    loop_rewrite rewrite = {loop, .needs_copy = true};
    for (unsigned i = 0; i < checks->count; i++)
        rewrite.has_overflow_checks |= overflow_is_checked(checks->items[i]->node->op.overflow);
    if (!guard_write(&a.scope, &rewrite) ||
        (a.middle.end && !split_write(&a.scope, &a.middle, &rewrite)))
        return "the guard's numbers would be too large";
    if (saved < a.scope.cost)
        return "it is too short to pay for a guard";
    if (!pass_may_edit(owner->pass))
        return "the limit on edits is reached";
    owner->growth -= size;
    plan->rewrite = rewrite;
    plan->checks = a.guarded;
    plan->tests = a.middle.tests;
    drop_unreachable_tests(&a.scope, plan);
    plan_loads(&a.scope, plan);
    return NULL;
}
