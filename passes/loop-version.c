/* Builds a loop's guard, and weighs it against what it saves. */
#include "passes/loop-plan.h"

enum {
    /* In the host's estimate of instructions. */
    MAX_SIZE = 240,
    MAX_SPLIT_SIZE = 64,
    /* What a check costs each time, with what it keeps the host from doing. */
    CHECK_COST = 3,
    /* The checks that go must be one part in this many of the loop's work. */
    LEAST_SHARE = 12,
    /* The host's guess for a loop with borders is too low. */
    SPLIT_BONUS = 4,
    /* Tries with loads that a store might change. */
    MAX_ATTEMPTS = 3,
};

typedef struct attempt {
    region r;
    /* Those that need the guard, and those that turn out not to. */
    check_refs covered, proved;
    loop_middle middle;
    /* How often the covered checks run for each call of the function. */
    double frequency;
    bool has_unreadable;
} attempt;

typedef struct loop_weight {
    unsigned size;
    double work, entries;
    bool may_copy;
} loop_weight;

static loop_weight weigh(const ir_copier *copier, const ir_loop *loop)
{
    loop_weight weight = {.entries = copier->frequency(loop->entry->from), .may_copy = true};
    for (unsigned i = 0; i < loop->block_count; i++) {
        block_traits traits = copier->traits(loop->blocks[i]);
        weight.size += traits.size + traits.branch_size;
        weight.work += copier->frequency(loop->blocks[i]) * (traits.size + traits.branch_size);
        weight.may_copy &= traits.may_copy;
    }
    return weight;
}

static const requirement_list *open_requirements(loop_pass *owner, const ir_check *check)
{
    requirement_list *open = map_get(&owner->requirements, node_key(check->node));
    if (!open) {
        open = ARENA_NEW(owner->memory, requirement_list, 1);
        if (!requirements_unproved(owner->engine, check, open))
            open->count = MAX_REQUIREMENTS + 1;
        map_add(&owner->requirements, owner->memory, node_key(check->node), open);
    }
    return open->count <= MAX_REQUIREMENTS ? open : NULL;
}

static void cover_checks(attempt *a, const check_refs *checks)
{
    region *r = &a->r;
    /* Arithmetic whose check recovers is exact only behind the guard. */
    bool counts_on_guard = false;
    for (unsigned i = 0; i < checks->count; i++) {
        const ir_check *check = checks->items[i];
        const requirement_list *open = open_requirements(r->owner, check);
        unsigned first = r->conditions.count;
        region_refuel(r);
        cover_result result = open ? cover_check(r, check, open) : COVER_UNBOUNDED;
        a->has_unreadable |= result == COVER_UNREADABLE;
        if (result != COVER_DONE)
            continue;
        map_add(&r->covered, r->memory, node_key(check->node), check->node);
        if (r->conditions.count == first && !r->has_overwriters && !counts_on_guard) {
            VECTOR_PUSH(r->memory, a->proved, check);
            continue;
        }
        counts_on_guard |= check->recovers;
        VECTOR_PUSH(r->memory, a->covered, check);
        a->frequency += r->owner->host->copier->frequency(check->node->block);
    }
}

/* Starts again without each load that cannot be shown to stay as it is. */
static void find_guard(attempt *a, loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                       bool may_split)
{
    map *unfixed = ARENA_NEW(owner->memory, map, 1);
    for (unsigned tried = 0;; tried++) {
        *a = (attempt){.r = region_of(owner, loop)};
        a->r.unfixed = unfixed;
        a->r.trusts_stores = tried < MAX_ATTEMPTS;
        cover_checks(a, checks);
        if (may_split)
            split_find(&a->r, &a->middle);
        ir_node *changed = a->covered.count || a->middle.end ? cover_overwriters(&a->r) : NULL;
        if (!changed)
            return;
        for (unsigned i = 0; i < a->r.loads.count; i++) {
            ir_node *load = a->r.loads.items[i];
            if (variable_of(&a->r, load)->name == changed)
                map_add(unfixed, owner->memory, load->id, load);
        }
    }
}

void plan_loads(region *r, loop_plan *plan)
{
    for (unsigned i = 0; i < r->loads.count; i++) {
        ir_node *load = r->loads.items[i];
        const variable *v = variable_of(r, load);
        if (variable_is_computed(r, v) && !map_get(&r->owner->settled, node_key(load)))
            VECTOR_PUSH(r->memory, plan->loads, (early_load){load, v->copy});
    }
}

const char *plan_version(loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                         loop_plan *plan)
{
    loop_weight weight = weigh(owner->host->copier, loop);
    if (!weight.may_copy)
        return "it cannot be copied";
    if (weight.size > MAX_SIZE || weight.size > owner->growth)
        return weight.size > MAX_SIZE ? "it is too large" : "the function has grown enough";
    attempt a;
    find_guard(&a, owner, loop, checks, loop->is_innermost && weight.size <= MAX_SPLIT_SIZE);
    for (unsigned i = 0; i < a.proved.count && pass_may_edit(owner->pass); i++)
        VECTOR_PUSH(owner->memory, plan->needless, a.proved.items[i]);
    if (!a.covered.count && !a.middle.end)
        return a.has_unreadable ? "a value that the guard needs cannot be loaded before it"
                                : "its checks depend on values that change unpredictably";
    if (owner->pass->details)
        dump_conditions(owner->pass->dump, &a.r);
    loop_rewrite rewrite = {loop, .needs_copy = true};
    if (!guard_write(&a.r, &rewrite) || (a.middle.end && !split_write(&a.r, &a.middle, &rewrite)))
        return "the guard's numbers would be too large";
    double saved = CHECK_COST * (a.frequency + a.middle.frequency);
    if (saved * (a.middle.end ? SPLIT_BONUS : 1) < a.r.cost * weight.entries)
        return "it is too short to pay for a guard";
    if (saved * LEAST_SHARE < weight.work)
        return "the checks that could go are a small part of its work";
    if (!pass_may_edit(owner->pass))
        return "the limit on edits is reached";
    owner->growth -= weight.size;
    plan->rewrite = rewrite;
    plan->checks = a.covered;
    plan->tests = a.middle.tests;
    plan_loads(&a.r, plan);
    return NULL;
}
