/* The loop pass on the in-memory host: examples with exact answers, and generated loops.

   Each run, of an example too, is compared with the pass's edits; see loop-replay.h. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/generate-loops.h"
#include "testsuite/unit/loop-replay.h"

/* Runs the function on the arguments that follow. */
#define REPLAY(trial, ...) loop_replay(trial, (num[LOOP_ARGUMENTS]){__VA_ARGS__})
#define EXPECT(condition) CHECK(condition, "%s", #condition)

static void begin(loop_trial *trial, const char *script)
{
    loop_trial_begin(trial, script, 32, false);
}

static unsigned count_edits(const loop_trial *trial, loop_edit_kind kind)
{
    unsigned count = 0;
    for (unsigned i = 0; i < trial->edits.count; i++)
        count += trial->edits.items[i].kind == kind;
    return count;
}

/* -1 if the host is given none. */
static num latch_bound(const loop_trial *trial)
{
    for (unsigned i = 0; i < trial->edits.count; i++)
        if (trial->edits.items[i].kind == LOOP_EDIT_LATCH_BOUND)
            return trial->edits.items[i].bound;
    return -1;
}

static bool passes(loop_outcome run)
{
    return run.guards_passed == 1 && !run.guards_failed;
}

static bool fails(loop_outcome run)
{
    return run.guards_failed == 1 && !run.guards_passed;
}

/* The guard fails, and has to. */
static bool traps(loop_outcome run)
{
    return fails(run) && run.has_trapped;
}

/* In each, the last parameter is a size, and ARGUMENTS has the least with which no check fails. */
static const struct tight_guard {
    const char *name, *script;
    num arguments[LOOP_ARGUMENTS];
} tight_guards[] = {
    {"an_index_stays_below_the_trip_count",
     "int n, size; for (int i = 0; i < n; i = i + 1) { check i < size; }",
     {10, 10}},
    {"an_inclusive_limit_needs_one_more",
     "int n, size; for (int i = 0; i <= n; i = i + 1) { check i < size; }",
     {10, 11}},
    {"an_offset_moves_the_limit",
     "int n, a, size; for (int i = 0; i < n; i = i + 1) { check i + a < size; }",
     {10, 5, 15}},
    {"a_falling_index_is_greatest_at_first",
     "int n, size; for (int i = n; i > 0; i = i - 1) { check i < size; }",
     {10, 11}},
    {"a_stride_stops_short_of_the_limit",
     "int n, size; for (int i = 0; i < n; i = i + 4) { check i < size; }",
     {11, 9}},
    {"an_exit_on_equality_is_counted",
     "uint n, size; for (uint i = 0; i != n; i = i + 1) { check i < size; }",
     {10, 10}},
    {"a_second_induction_variable_follows_the_first",
     "int n, size; int k = 1; for (int i = 0; i < n; i = i + 1) { check k < size; k = k + 3; }",
     {10, 29}},
    {"a_test_in_the_body_bounds_the_index",
     "int n, m, size; for (int i = 0; i < n; i = i + 1) { if (i < m) check i < size; }",
     {10, 6, 6}},
    {"a_remainder_stays_below_its_divisor",
     "uint n, m, size; for (uint i = 0; i < n; i = i + 1) { check i % m < size; }",
     {10, 7, 7}},
    {"a_quotient_is_bounded_by_its_dividend",
     "int n, size; for (int i = 0; i < n; i = i + 1) { check i / 2 < size; }",
     {11, 6}},
    {"a_nest_has_one_guard_for_all_rows",
     "int h, w, size; for (int y = 0; y < h; y = y + 1) { for (int x = 0; x < w; x = x + 1) { "
     "check y * w + x < size; } }",
     {4, 5, 20}},
    {"a_triangle_is_bounded_by_its_outer_loop",
     "int n, size; for (int i = 0; i < n; i = i + 1) { for (int j = 0; j < i; j = j + 1) { "
     "check j < size; } }",
     {6, 5}},
};

static void test_tight_guard(const struct tight_guard *example)
{
    loop_trial trial;
    begin(&trial, example->script);
    struct tight_guard varied = *example;
    num *size = &varied.arguments[trial.function.blocks.items[0]->statements.count - 1];
    EXPECT(passes(loop_replay(&trial, varied.arguments)));
    *size += 1;
    EXPECT(passes(loop_replay(&trial, varied.arguments)));
    *size -= 2;
    EXPECT(traps(loop_replay(&trial, varied.arguments)));
    loop_trial_end(&trial);
}

static void an_overflow_check_goes_up_to_the_end_of_the_type(void)
{
    loop_trial t;
    begin(&t, "int n, a; for (int i = 0; i < n; i = i + 1) { int r = checked(a + i); }");
    EXPECT(count_edits(&t, LOOP_EDIT_DROP_OVERFLOW_CHECK) == 1);
    EXPECT(passes(REPLAY(&t, 10, INT32_MAX - 10)));
    EXPECT(passes(REPLAY(&t, 10, INT32_MAX - 9)));
    EXPECT(traps(REPLAY(&t, 10, INT32_MAX - 8)));
    loop_trial_end(&t);
}

static void a_variable_stride_must_be_positive(void)
{
    loop_trial t;
    begin(&t, "int n, d, size; for (int i = 0; i < n; i = i + d) { check i < size; }");
    EXPECT(passes(REPLAY(&t, 10, 2, 10)));
    EXPECT(passes(REPLAY(&t, 10, 1, 10)));
    EXPECT(fails(REPLAY(&t, 10, 0, 10)));
    loop_trial_end(&t);
}

static void an_induction_variable_must_not_wrap_before_its_limit(void)
{
    loop_trial t;
    begin(&t, "int n; for (byte i = 250; int(i) < n; i = i + 1) { check i >= 250; }");
    EXPECT(passes(REPLAY(&t, 254)));
    EXPECT(passes(REPLAY(&t, 255)));
    EXPECT(traps(REPLAY(&t, 256)));
    loop_trial_end(&t);
}

static void a_guard_tests_a_divisor_before_it_divides(void)
{
    loop_trial t;
    begin(&t, "int n, a, d; for (int i = 0; i < n; i = i + 1) { check a / d + i < 100; }");
    EXPECT(passes(REPLAY(&t, 10, 90, 1)));
    EXPECT(traps(REPLAY(&t, 10, 91, 1)));
    EXPECT(fails(REPLAY(&t, 0, 90, 0)));
    loop_trial_end(&t);
}

/* The stores write the bytes from 1000 to 1009, and the load reads four. */
static void a_hoisted_load_lies_outside_the_stores(void)
{
    loop_trial t;
    begin(&t, "long n; ptr p, q; for (long i = 0; i < n; i = i + 1) { "
              "check i < long(load(int, q)); store(p + i, byte(i)); }");
    EXPECT(passes(REPLAY(&t, 10, 1000, 996, 10)));
    EXPECT(fails(REPLAY(&t, 10, 1000, 997, 10)));
    EXPECT(fails(REPLAY(&t, 10, 1000, 1009, 10)));
    EXPECT(passes(REPLAY(&t, 10, 1000, 1010, 10)));
    EXPECT(traps(REPLAY(&t, 10, 1000, 1010, 9)));
    loop_trial_end(&t);
}

static void a_predicate_fails_only_if_the_check_would(void)
{
    loop_trial t;
    loop_trial_begin(&t, "int n, size; for (int i = 0; i < n; i = i + 1) { check i < size; }", 32,
                     true);
    EXPECT(count_edits(&t, LOOP_EDIT_GUARD) == 1);
    EXPECT(passes(REPLAY(&t, 10, 10)));
    EXPECT(traps(REPLAY(&t, 10, 9)));
    EXPECT(passes(REPLAY(&t, 0, -5)));
    loop_trial_end(&t);
}

static num bound_of(const char *header)
{
    char script[200];
    snprintf(script, sizeof script, "byte b; int n; for (%s) { if (any(int) == 77) break; }",
             header);
    loop_trial t;
    begin(&t, script);
    num bound = latch_bound(&t);
    loop_trial_end(&t);
    return bound;
}

static void the_latch_bound_is_the_greatest_trip_count(void)
{
    EXPECT(bound_of("int i = 0; i < 10; i = i + 1") == 10);
    EXPECT(bound_of("int i = 0; i <= 10; i = i + 1") == 11);
    EXPECT(bound_of("int i = 0; i < 9; i = i + 3") == 3);
    EXPECT(bound_of("int i = 0; i < 10; i = i + 3") == 4);
    EXPECT(bound_of("int i = 10; i > 0; i = i - 2") == 5);
    EXPECT(bound_of("uint i = 0; i != 10; i = i + 1") == 10);
    EXPECT(bound_of("uint i = 0; i != 12; i = i + 4") == 3);
    EXPECT(bound_of("int i = 0; i < int(b); i = i + 1") == 255);
    EXPECT(bound_of("int i = 0; i < n; i = i + 1") == INT32_MAX);
}

static void a_loop_that_may_miss_its_limit_has_no_bound(void)
{
    EXPECT(bound_of("uint i = 0; i != 11; i = i + 4") == -1);
    EXPECT(bound_of("byte i = 0; i <= b; i = i + 1") == -1);
}

static void an_exit_value_follows_from_the_trip_count(void)
{
    loop_trial t;
    begin(&t, "int a, n; assume a >= 0; int k = 0; for (int i = a; i < n; i = i + 3) { "
              "if (any(long) == 7777) return; k = k + 1; } int trips = k + 0;");
    EXPECT(REPLAY(&t, 2, 11).exit_value == 3);
    EXPECT(REPLAY(&t, 2, 12).exit_value == 4);
    EXPECT(REPLAY(&t, 2, 3).exit_value == 1);
    loop_outcome skipped = REPLAY(&t, 9, 2);
    EXPECT(skipped.exit_values == 1 && skipped.exit_value == 0);
    loop_trial_end(&t);
}

static void an_exit_goes_only_if_another_always_comes_first(void)
{
    loop_trial t;
    begin(&t, "int k = 0; for (int i = 0; i < 10; i = i + 1) { if (k >= 20) break; k = k + 2; }");
    EXPECT(count_edits(&t, LOOP_EDIT_DROP_EDGE) == 1 && latch_bound(&t) == 10);
    EXPECT(REPLAY(&t, 0).bounds_reached == 1);
    loop_trial_end(&t);
    begin(&t, "int k = 0; for (int i = 0; i < 10; i = i + 1) { if (k >= 18) break; k = k + 2; }");
    EXPECT(latch_bound(&t) == 9);
    EXPECT(REPLAY(&t, 0).bounds_reached == 1);
    loop_trial_end(&t);
}

/* How many of 30 iterations run without TEST. */
static unsigned middle_of(const char *test)
{
    char script[200];
    snprintf(script, sizeof script,
             "int n; ptr p; for (int i = 0; i < n; i = i + 1) { if (%s) store(p + i, i); }", test);
    loop_trial t;
    begin(&t, script);
    unsigned length = REPLAY(&t, 30, 1000).fast_iterations;
    loop_trial_end(&t);
    return length;
}

static void a_split_leaves_only_the_borders_to_the_slow_version(void)
{
    EXPECT(middle_of("i != 0") == 29);
    EXPECT(middle_of("i > 2") == 27);
    EXPECT(middle_of("i + 1 < n") == 29);
    EXPECT(middle_of("i >= 2 & i + 2 < n") == 26);
}

enum { SCRIPTS = 600, RUNS_PER_SCRIPT = 24 };

typedef struct totals {
    unsigned scripts, guarded, split, removed_exits;
    unsigned passed, failed, trapped, exit_values, bounds_reached;
} totals;

static void try_generated(uint64_t seed, totals *sum)
{
    char script[LOOP_SCRIPT_SIZE];
    generate_loop_script(&seed, script);
    loop_trial t;
    unsigned int_bits = random_below(&seed, 3) ? 32 : 8;
    loop_trial_begin(&t, script, int_bits, !random_below(&seed, 3));
    sum->scripts++;
    sum->guarded += count_edits(&t, LOOP_EDIT_GUARD) > 0;
    for (unsigned i = 0; i < t.edits.count; i++) {
        const loop_edit *edit = &t.edits.items[i];
        sum->split += edit->guard.iterations != NULL;
        sum->removed_exits += !i && edit->kind == LOOP_EDIT_DROP_EDGE;
    }
    for (unsigned i = 0; t.edits.count && i < RUNS_PER_SCRIPT; i++) {
        num arguments[LOOP_ARGUMENTS];
        generate_loop_arguments(&seed, &t.function, arguments);
        loop_outcome run = loop_replay(&t, arguments);
        sum->passed += run.guards_passed > 0;
        sum->failed += run.guards_failed > 0;
        sum->trapped += run.guards_failed && run.has_trapped;
        sum->exit_values += run.exit_values;
        sum->bounds_reached += run.bounds_reached;
    }
    if (check_has_failed())
        printf("  with an int of %u bits\n", int_bits);
    loop_trial_end(&t);
}

static void no_edit_changes_a_run_of_a_generated_loop(void)
{
    totals sum = {0};
    uint64_t seed = 1;
    while (sum.scripts < SCRIPTS * check_scale() && !check_has_failed())
        try_generated(random_next(&seed), &sum);
    if (check_has_failed())
        return;
    printf("%u functions, %u with guards, %u splits; guards passed in %u runs and failed in %u, of "
           "which %u trapped; %u exits removed, %u exit values, %u bounds reached\n",
           sum.scripts, sum.guarded, sum.split, sum.passed, sum.failed, sum.trapped,
           sum.removed_exits, sum.exit_values, sum.bounds_reached);
    /* A pass that did nothing, or whose guards were always false, would be sound too. */
    EXPECT(sum.guarded > sum.scripts / 2);
    EXPECT(sum.passed > sum.failed && sum.trapped > sum.failed / 4);
    EXPECT(sum.split && sum.removed_exits && sum.exit_values && sum.bounds_reached);
}

int main(void)
{
    for (unsigned i = 0; i < sizeof tight_guards / sizeof *tight_guards; i++) {
        check_begin(tight_guards[i].name);
        test_tight_guard(&tight_guards[i]);
        check_end();
    }
    RUN(an_overflow_check_goes_up_to_the_end_of_the_type);
    RUN(a_variable_stride_must_be_positive);
    RUN(an_induction_variable_must_not_wrap_before_its_limit);
    RUN(a_guard_tests_a_divisor_before_it_divides);
    RUN(a_hoisted_load_lies_outside_the_stores);
    RUN(a_predicate_fails_only_if_the_check_would);
    RUN(the_latch_bound_is_the_greatest_trip_count);
    RUN(a_loop_that_may_miss_its_limit_has_no_bound);
    RUN(an_exit_value_follows_from_the_trip_count);
    RUN(an_exit_goes_only_if_another_always_comes_first);
    RUN(a_split_leaves_only_the_borders_to_the_slow_version);
    RUN(no_edit_changes_a_run_of_a_generated_loop);
    return check_summary();
}
