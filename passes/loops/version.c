/* Loop versioning: finds a guard in several ways, and takes the one that gains most. */
#include "ir/order.h"
#include "passes/loops/profit.h"

enum {
    /* In the host's estimate of instructions. */
    MAX_SIZE = 240,
    MAX_PEELED_SIZE = 120,
    MAX_SPLIT_SIZE = 64,
    /* An inner loop this short gains little from a guard of its own. */
    FEW_TRIPS = 8,
    /* From this cost on, a guard with alias tests is compared with one that needs none. */
    COSTLY_GUARD = 16,
    /* Attempts that may hoist loads which a store may alias. */
    MAX_ATTEMPTS = 4,
};

/* What an attempt may do. */
typedef struct tactics {
    load_trust trust;
    bool may_peel, hoists_sizes, compares_sizes, only_hoists;
} tactics;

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
            !may_end_at_once(scope))
            split_find(scope, &a->middle);
        ir_node *changed = NULL;
        if (a->guarded.count || a->middle.end || scope->conditions.count)
            changed = conditions_for_aliases(scope);
        if (!changed && peels && (changed = load_against_peeling(scope)) && !allowed.hoists_sizes) {
            allowed.may_peel = false;
            continue;
        }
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
        if (load_is_hoisted(scope, load))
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

/* Whether every check in an inner loop of LOOP runs only a few times there.  A copy of LOOP then
   loses little by having no guards inside. */
static bool is_nearly_flat(loop_pass *owner, const ir_loop *loop, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++) {
        for (const ir_loop *inner = loop_of(owner, checks->items[i]->node->block); inner != loop;
             inner = inner->outer) {
            num trips = ranger_trips(owner->engine, inner->header);
            if (trips < 0 || trips >= FEW_TRIPS)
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
    a->obstacle = attempt_assess(a, checks, allowed.may_peel);
}

/* Whether the guard of A leaves a size in the loop that a bolder one might hoist. */
static bool leaves_sizes(attempt *a)
{
    version_scope *scope = &a->scope;
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (!node_is_removed(scope, load) && (a->obstacle || !load_is_hoisted(scope, load)) &&
            load_is_repeated(scope, load))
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

/* Replaces BEST by an attempt with other tactics, if that gains more. */
static void try_instead(attempt *best, const check_refs *checks, unsigned size, tactics allowed)
{
    attempt other;
    find_guard(&other, best->scope.owner, best->scope.loop, checks, size, allowed);
    other.obstacle = attempt_assess(&other, checks, allowed.may_peel);
    if (!other.obstacle && (best->obstacle || other.gain > best->gain) &&
        other.proved.count >= best->proved.count)
        *best = other;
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
    allowed.hoists_sizes = true;
    allowed.compares_sizes = is_flat;
    if (checks_covered(&a) < checks->count &&
        (leaves_sizes(&a) || (!a.guarded.count && count_branches(checks) > 1)) &&
        (is_flat || !a.obstacle))
        try_instead(&a, checks, size, allowed);
    allowed.trust = TRUST_NONE;
    if (a.scope.has_overwriters && (a.obstacle ? is_flat : a.scope.cost >= COSTLY_GUARD))
        try_instead(&a, checks, size, allowed);
    for (unsigned i = 0; i < a.proved.count && pass_may_edit(owner->pass); i++)
        VECTOR_PUSH(owner->memory, plan->needless, a.proved.items[i]);
    if (a.obstacle) {
        if (!leaves_sizes(&a))
            return a.obstacle;
        find_guard(&other, owner, loop, checks, size,
                   (tactics){.hoists_sizes = true, .only_hoists = true});
        if (attempt_assess(&other, checks, false) || other.rewrite.needs_copy)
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
