#include "passes/report/confirm.h"

#include <stdlib.h>

/* The listed checks and the tests that have one site, each with the hottest first. */
typedef struct site_group {
    check_left *listed;
    const machine_test *tests;
    unsigned listed_count, test_count;
} site_group;

typedef VECTOR(site_group) site_group_list;

static machine_test test_expected(const check_left *left)
{
    check_kind kind = left->finding->kind;
    return (machine_test){left->site, left->failure_site,
                          kind == CHECK_TRAPV || kind == CHECK_FORTIFY,
                          .frequency = left->frequency};
}

static int compare_sites(machine_test a, machine_test b)
{
    return a.site != b.site ? (a.site < b.site ? -1 : 1) : a.is_call - b.is_call;
}

static int hottest_first(double a, double b)
{
    return (a < b) - (a > b);
}

static int by_site(const void *first, const void *second)
{
    const machine_test *a = first, *b = second;
    int order = compare_sites(*a, *b);
    return order ? order : hottest_first(a->frequency, b->frequency);
}

static int by_expected_site(const void *first, const void *second)
{
    const check_left *a = first, *b = second;
    machine_test tests[2] = {test_expected(a), test_expected(b)};
    int order = by_site(&tests[0], &tests[1]);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static int most_important_first(const void *first, const void *second)
{
    const check_left *a = first, *b = second;
    if (a->finding->fails != b->finding->fails)
        return a->finding->fails ? -1 : 1;
    int order = hottest_first(a->frequency, b->frequency);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* A check may have lost its own jump to an earlier one, such as that on a carry, which now leads
   straight to its failure.  Gives such a jump the check's site. */
static void adopt_strays(const function_tally *tally, machine_test_list *tests)
{
    arena *memory = &tally->report->function_memory;
    map tested = {0}, listed = {0}, by_failure = {0};
    for (unsigned i = 0; i < tests->count; i++)
        if (!tests->items[i].is_call)
            map_add_once(&tested, memory, tests->items[i].site, tests);
    for (unsigned i = 0; i < tally->left.count; i++) {
        check_left *left = &tally->left.items[i];
        map_add_once(&listed, memory, left->site, left);
        if (left->failure_site && !map_get(&tested, left->site))
            map_add_once(&by_failure, memory, left->failure_site, left);
    }
    for (unsigned i = 0; i < tests->count; i++) {
        machine_test *test = &tests->items[i];
        const check_left *owner = map_get(&by_failure, test->failure_site);
        if (owner && !map_get(&listed, test->site))
            test->site = owner->site;
    }
}

static site_group_list group_by_site(function_tally *tally, machine_test_list *tests)
{
    adopt_strays(tally, tests);
    site_group_list groups = {0};
    check_left *left = tally->left.items;
    unsigned count = tally->left.count, next = 0;
    if (count)
        qsort(left, count, sizeof *left, by_expected_site);
    if (tests->count)
        qsort(tests->items, tests->count, sizeof *tests->items, by_site);
    for (unsigned i = 0; i < count;) {
        machine_test site = test_expected(&left[i]);
        site_group group = {.listed = &left[i]};
        for (; i < count && !compare_sites(test_expected(&left[i]), site); i++)
            group.listed_count++;
        for (; next < tests->count && compare_sites(tests->items[next], site) <= 0; next++)
            if (!compare_sites(tests->items[next], site) && !group.test_count++)
                group.tests = &tests->items[next];
        VECTOR_PUSH(&tally->report->function_memory, groups, group);
    }
    return groups;
}

void confirm_expansion(function_tally *tally, machine_test_list *tests)
{
    site_group_list groups = group_by_site(tally, tests);
    for (unsigned i = 0; i < groups.count; i++)
        groups.items[i].listed->expanded_tests = groups.items[i].test_count;
}

/* An overflow built-in only gives a flag, and a check that must fail may have lost its test. */
static bool needs_no_test(const check_left *left)
{
    return left->finding->fails || left->finding->kind == CHECK_OVERFLOW_BUILTIN;
}

/* The INDEX-th of the COPIES that a site ends up with.  Any new ones share the runs of the hottest,
   as GCC unrolls no slow copy of a loop. */
static check_left copy_at(const site_group *group, unsigned index, unsigned copies)
{
    unsigned added = copies > group->listed_count ? copies - group->listed_count : 0;
    if (index > added)
        return group->listed[index - added];
    check_left copy = group->listed[0];
    copy.frequency /= added + 1;
    if (copy.count > 0)
        copy.count = (copy.count + added - index) / (added + 1);
    return copy;
}

static const machine_test *test_at(const site_group *group, unsigned index, unsigned copies)
{
    return &group->tests[(uint64_t)index * group->test_count / copies];
}

/* Whether other checks have been merged into these.  If not, the survey's counts are the better
   ones: GCC rounds those of the machine code, and loses some behind a switch. */
static bool has_gained_runs(const site_group *group, unsigned copies)
{
    const double margin = 1.25;
    double listed = 0, tested = 0;
    for (unsigned i = 0; i < copies; i++) {
        listed += copy_at(group, i, copies).frequency;
        tested += test_at(group, i, copies)->frequency;
    }
    return tested > margin * listed;
}

static void add_copies(function_tally *tally, const site_group *group)
{
    arena *memory = &tally->report->function_memory;
    uint64_t listed = group->listed_count, expanded = group->listed->expanded_tests;
    unsigned copies = expanded > listed
                          ? (unsigned)((group->test_count * listed + expanded - 1) / expanded)
                          : group->test_count;
    bool has_gained = has_gained_runs(group, copies);
    for (unsigned i = 0; i < copies; i++) {
        check_left copy = copy_at(group, i, copies);
        if (has_gained) {
            copy.frequency = test_at(group, i, copies)->frequency;
            copy.count = test_at(group, i, copies)->count;
        }
        if (!needs_no_test(&copy))
            VECTOR_PUSH(memory, tally->left, copy);
    }
    for (unsigned i = 0; i < listed; i++)
        if (needs_no_test(&group->listed[i]))
            VECTOR_PUSH(memory, tally->left, group->listed[i]);
}

void confirm_checks(function_tally *tally, machine_test_list *tests)
{
    site_group_list groups = group_by_site(tally, tests);
    tally->left = (check_left_list){0};
    for (unsigned i = 0; i < groups.count; i++)
        add_copies(tally, &groups.items[i]);
    if (tally->left.count)
        qsort(tally->left.items, tally->left.count, sizeof *tally->left.items,
              most_important_first);
}
