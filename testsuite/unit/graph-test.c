/* The ranger against the interpreter, on random functions.

   RANGER_TEST_SEED=N makes each test look at function N alone. */
#include "range-ops/frange.h"
#include "testsuite/unit/claims.h"
#include "testsuite/unit/examples.h"
#include "testsuite/unit/generate.h"
#include "testsuite/unit/mutate.h"
#include "testsuite/unit/paths.h"
#include "testsuite/unit/removals.h"
#include "testsuite/unit/script.h"

#include <stdlib.h>

enum { FUNCTIONS_PER_TEST = 130, MUTANTS = 400, COLD_QUESTIONS = 60, MAX_SIZE = 12 };

static tally totals;
static unsigned long functions, runs, returned, discarded, irreducible, budgets_spent, budgets_set;

static ranger_effort any_effort(subject *s)
{
    return random_below(&s->seed, 3) ? EFFORT_FULL : EFFORT_QUICK;
}

static void ask_some(witness *w, unsigned limit)
{
    const question *questions = subject_shuffled(w->about);
    for (unsigned i = 0; i < w->about->questions.count && i < limit; i++)
        witness_ask(w, &questions[i]);
}

static void ask_in_any_order(subject *s)
{
    bool is_indexed = random_below(&s->seed, 2);
    witness w;
    witness_open(&w, s, any_effort(s), is_indexed ? "indexed" : "indexing itself");
    if (is_indexed)
        ranger_prepare(w.ranger);
    ask_some(&w, s->questions.count);
    witness_close(&w);
}

static void ask_fresh_rangers(subject *s)
{
    const question *questions = subject_shuffled(s);
    for (unsigned i = 0; i < s->questions.count; i++) {
        if (i >= COLD_QUESTIONS && questions[i].kind != ASK_BRANCH)
            continue;
        witness w;
        witness_open(&w, s, any_effort(s), "cold");
        witness_ask(&w, &questions[i]);
        witness_close(&w);
    }
}

static void walk_in_order(subject *s)
{
    witness w;
    witness_open(&w, s, any_effort(s), "walking in order");
    witness_walk(&w, 1 + random_below(&s->seed, 8));
    ask_some(&w, s->questions.count / 2);
    witness_close(&w);
}

/* Leaves W after some questions on a tiny budget, with an ample one. */
static void starve(witness *w, subject *s, ranger_effort effort, bool is_indexed)
{
    witness_open(w, s, effort, is_indexed ? "indexed, on a tiny budget" : "on a tiny budget");
    if (is_indexed)
        ranger_prepare(w->ranger);
    bool lacks_steps = random_below(&s->seed, 4);
    const question *questions = subject_shuffled(s);
    for (unsigned i = 0; i < s->questions.count / 8; i++) {
        /* Running out at any step of a query leaves its own kind of unfinished work. */
        long steps =
            lacks_steps ? random_below(&s->seed, 2 + random_below(&s->seed, 30)) : AMPLE_STEPS;
        unsigned depth =
            lacks_steps && random_below(&s->seed, 2) ? AMPLE_DEPTH : 1 + random_below(&s->seed, 12);
        ranger_set_budget(w->ranger, steps, 0, depth);
        witness_ask(w, &questions[i]);
    }
    budgets_set++;
    budgets_spent += ranger_ran_out(w->ranger);
}

static void restore(witness *w)
{
    w->manner = "after a tiny budget";
    ranger_set_budget(w->ranger, AMPLE_STEPS, 0, AMPLE_DEPTH);
}

static void run_out_and_recover(subject *s)
{
    witness w;
    ranger_effort effort = any_effort(s);
    starve(&w, s, effort, random_below(&s->seed, 2));
    if (!random_below(&s->seed, 4)) {
        ranger_set_budget(w.ranger, 0, random_below(&s->seed, 6), AMPLE_DEPTH);
        witness_walk(&w, 8);
    }
    restore(&w);
    ask_some(&w, s->questions.count / 2);
    witness_close(&w);
}

static range hull(range r)
{
    if (r->type->kind == TYPE_FLOAT || range_is_empty(r))
        return r;
    return irange_between(r->type, irange_low(r), irange_high(r));
}

/* Both are indexed from the start and use the quick effort, as otherwise an answer may depend on
   the work done before it. */
static void compare_with_fresh(subject *s)
{
    if (host_retreating_edges(&s->function, false))
        return;
    witness starved, fresh;
    starve(&starved, s, EFFORT_QUICK, true);
    restore(&starved);
    witness_open(&fresh, s, EFFORT_QUICK, "indexed");
    ranger_prepare(fresh.ranger);
    const question *questions = subject_shuffled(s);
    for (const question *q = questions; q < questions + s->questions.count; q++) {
        if (q->b)
            continue;
        range got = witness_ask(&starved, q).values, expected = witness_ask(&fresh, q).values;
        if (!range_within(got, hull(range_copy(&starved.view.pool, expected))) &&
            witness_fail(&starved, q, "an answer is looser than a fresh ranger's")) {
            printf("answer: ");
            range_print(stdout, got);
            printf("\nfresh: ");
            range_print(stdout, expected);
            putchar('\n');
        }
    }
    witness_close(&starved);
    witness_close(&fresh);
}

static void make_random(subject *s)
{
    unsigned size = 1 + random_below(&s->seed, MAX_SIZE);
    generate(&s->function, random_next(&s->seed), size);
}

/* A function whose facts take a proof, changed so that some of them are only nearly true. */
static void make_mutant(subject *s)
{
    static const unsigned widths[] = {3, 4, 4, 5, 5, 6, 8, 32};
    const example *original = &examples[random_below(&s->seed, example_count)];
    script_options options = {.int_bits = widths[random_below(&s->seed, 8)]};
    options.swaps_signs = !random_below(&s->seed, 4);
    expectation_list expected = script_read(&s->function, original->script, options);
    for (unsigned i = 0; i < expected.count; i++) {
        question q = expected.items[i].q;
        subject_add_question(s, q);
        q.kind = ASK_ORDER;
        if (q.b)
            subject_add_question(s, q);
    }
    for (unsigned left = random_below(&s->seed, 4); left; left--)
        mutate(&s->function, &s->seed);
    host_finish(&s->function);
}

static void examine(uint64_t number, void (*make)(subject *), void (*ask)(subject *))
{
    subject s = {
        .number = number, .seed = number * UINT64_C(0x9e3779b97f4a7c15), .totals = &totals};
    make(&s);
    subject_examine(&s);
    functions++;
    irreducible += host_retreating_edges(&s.function, true) > 0;
    runs += s.log.runs;
    returned += s.log.returned;
    discarded += s.log.discarded;
    ask(&s);
    host_release(&s.function);
}

/* Each test has functions of its own, and goes on to new ones as the scale grows. */
static void for_each_function(unsigned count, void (*make)(subject *), void (*ask)(subject *))
{
    static uint64_t first;
    first += 1000000000;
    const char *chosen = getenv("RANGER_TEST_SEED");
    if (chosen)
        examine(strtoull(chosen, NULL, 10), make, ask);
    for (unsigned i = 0; !chosen && i < count * check_scale() && !check_has_failed(); i++)
        examine(first + i, make, ask);
}

static void answers_hold_in_any_order(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, ask_in_any_order);
}

static void one_shot_answers_hold(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, ask_fresh_rangers);
}

static void dead_marks_and_answers_hold_in_an_ordered_walk(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, walk_in_order);
}

static void answers_hold_during_and_after_a_tiny_budget(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, run_out_and_recover);
}

static void a_tiny_budget_leaves_no_loose_answer_behind(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, compare_with_fresh);
}

static void ask_in_several_ways(subject *s)
{
    ask_in_any_order(s);
    walk_in_order(s);
    run_out_and_recover(s);
}

static void answers_hold_on_mutants_of_the_examples(void)
{
    for_each_function(MUTANTS, make_mutant, ask_in_several_ways);
}

enum { THREADED_FUNCTIONS = 150 };

static path_tally path_totals;

static void ask_about_paths(subject *s)
{
    paths_check_queries(s, &path_totals);
    paths_check_threader(s, &path_totals);
}

static void check_share(const char *what, unsigned long part, unsigned long whole, unsigned least)
{
    printf("%s: %lu of %lu\n", what, part, whole);
    CHECK(whole && 100 * part >= least * whole, "%s: below %u%%", what, least);
}

static void the_functions_give_the_ranger_much_to_say(void)
{
    check_share("runs that return", returned, runs, 60);
    check_share("runs that are not discarded", runs - discarded, runs, 70);
    check_share("irreducible functions", irreducible, functions, 5);
    check_share("tiny budgets that run out", budgets_spent, budgets_set, 50);
    check_share("edges marked dead", totals.dead_edges, totals.edges, 5);
    check_share("narrowed definitions", totals.informative[ASK_OF], totals.checked[ASK_OF], 25);
    check_share("narrowed uses", totals.informative[ASK_AT], totals.checked[ASK_AT], 30);
    check_share("decided comparisons", totals.informative[ASK_HOLDS], totals.checked[ASK_HOLDS], 5);
    check_share("narrowed orders", totals.informative[ASK_ORDER], totals.checked[ASK_ORDER], 10);
    check_share("decided branches", totals.informative[ASK_BRANCH], totals.checked[ASK_BRANCH], 10);
}

static void paths_and_threads_agree_with_the_runs(void)
{
    for_each_function(THREADED_FUNCTIONS, make_random, ask_about_paths);
    for_each_function(THREADED_FUNCTIONS, make_mutant, ask_about_paths);
    if (getenv("RANGER_TEST_SEED"))
        return;
    const path_tally *seen = &path_totals;
    check_share("ranges that only a path narrows", seen->narrowed, seen->ranges, 5);
    check_share("branches decided along a path", seen->decided, seen->branches, 20);
    check_share("paths that pass a block twice", seen->looping, seen->paths, 10);
    check_share("functions with a thread that runs", seen->threaded, seen->functions, 10);
}

static unsigned long checks_proved, wraps_settled;

static void ask_about_checks(subject *s)
{
    witness w;
    witness_open(&w, s, EFFORT_FULL, "after settling wraps");
    wraps_settled += ranger_settle_wraps(w.ranger);
    checks_proved += removals_examine(&w);
    ask_some(&w, COLD_QUESTIONS);
    witness_close(&w);
}

static void checks_that_are_proved_never_fail(void)
{
    for_each_function(FUNCTIONS_PER_TEST, make_random, ask_about_checks);
    for_each_function(MUTANTS, make_mutant, ask_about_checks);
    CHECK(getenv("RANGER_TEST_SEED") || (checks_proved > MUTANTS && wraps_settled),
          "only %lu checks were proved, and wraps settled in %lu functions", checks_proved,
          wraps_settled);
}

int main(void)
{
    RUN(answers_hold_in_any_order);
    RUN(one_shot_answers_hold);
    RUN(dead_marks_and_answers_hold_in_an_ordered_walk);
    RUN(answers_hold_during_and_after_a_tiny_budget);
    RUN(a_tiny_budget_leaves_no_loose_answer_behind);
    if (!getenv("RANGER_TEST_SEED"))
        RUN(the_functions_give_the_ranger_much_to_say);
    RUN(answers_hold_on_mutants_of_the_examples);
    RUN(paths_and_threads_agree_with_the_runs);
    RUN(checks_that_are_proved_never_fail);
    return check_summary();
}
