/* The ranger on functions whose answers are known: the examples, and some very large ones. */
#include "ir/build.h"
#include "testsuite/unit/examples.h"
#include "testsuite/unit/flow.h"
#include "testsuite/unit/integer-samples.h"
#include "testsuite/unit/one-shot.h"
#include "testsuite/unit/script.h"

enum { MANY_BLOCKS = 100000, FEW_BLOCKS = 10, CHAIN_LENGTH = 1000000, NESTING = 10000 };
enum { MANY_CASES = 5000 };

static tally totals;

/* Also checks the answers against the interpreter, in case an expectation is itself wrong. */
static expectation_list load(subject *s, const char *script)
{
    *s = (subject){.totals = &totals};
    expectation_list expected = script_read(&s->function, script, (script_options){.int_bits = 32});
    host_finish(&s->function);
    subject_examine(s);
    return expected;
}

static bool is_written_as(range values, const char *expected)
{
    const char *text = irange_text(values);
    size_t length = strlen(expected);
    return strncmp(text, expected, length) == 0 &&
           (!text[length] || strncmp(text + length, " bits", strlen(" bits")) == 0);
}

static void check_answer(witness *w, const expectation *e)
{
    answer got = witness_ask(w, &e->q);
    if (e->values ? is_written_as(got.values, e->values) : got.orders == e->orders)
        return;
    if (!witness_fail(w, &e->q, "not the expected answer"))
        return;
    if (e->values)
        printf("answer: %s\nexpected: %s\n", irange_text(got.values), e->values);
    else
        printf("expected: %s\n", e->orders == REL_ANY ? "unknown" : "true");
}

/* Cold, each question has a ranger of its own.  Indexed, one is asked forwards and one backwards.
 */
static void check_at_effort(subject *s, expectation_list expected, ranger_effort effort)
{
    witness forwards, backwards;
    witness_open(&forwards, s, effort, "indexed");
    witness_open(&backwards, s, effort, "indexed, last question first");
    ranger_prepare(forwards.ranger);
    ranger_prepare(backwards.ranger);
    for (unsigned i = 0; i < expected.count; i++) {
        check_answer(&forwards, &expected.items[i]);
        check_answer(&backwards, &expected.items[expected.count - 1 - i]);
        witness cold;
        witness_open(&cold, s, effort, "cold");
        check_answer(&cold, &expected.items[i]);
        witness_close(&cold);
    }
    witness_close(&forwards);
    witness_close(&backwards);
}

/* Runs out at each step of the query in turn, until the steps suffice. */
static void check_after_running_out(subject *s, const expectation *e)
{
    bool ran_out = true;
    for (long steps = 0; ran_out; steps++) {
        witness w;
        witness_open(&w, s, EFFORT_FULL, "after running out");
        ranger_set_budget(w.ranger, steps, 0, AMPLE_DEPTH);
        witness_ask(&w, &e->q);
        ran_out = ranger_ran_out(w.ranger);
        ranger_set_budget(w.ranger, AMPLE_STEPS, 0, AMPLE_DEPTH);
        check_answer(&w, e);
        witness_close(&w);
    }
}

static void check_example(const example *e)
{
    subject s;
    expectation_list expected = load(&s, e->script);
    CHECK(expected.count, "the script expects nothing");
    check_at_effort(&s, expected, EFFORT_FULL);
    if (e->effort == EFFORT_QUICK)
        check_at_effort(&s, expected, EFFORT_QUICK);
    for (unsigned i = 0; i < expected.count; i++)
        check_after_running_out(&s, &expected.items[i]);
    host_release(&s.function);
}

static void a_dead_edge_adds_nothing_to_later_joins(void)
{
    subject s;
    expectation_list expected = load(&s, "int a, b; int y = 1; if (a >= b) return; "
                                         "if (b < a) { y = 2; range y: [2, 2]; } range y: [1, 1];");
    witness w;
    witness_open(&w, &s, EFFORT_QUICK, "walking in order");
    witness_walk(&w, 1);
    CHECK(host_view_block(&w.view, expected.items[0].q.where.block)->dead, "the arm is not dead");
    check_answer(&w, &expected.items[1]);
    witness_close(&w);
    host_release(&s.function);
}

static void running_out_gives_unknown_and_is_not_kept(void)
{
    subject s;
    expectation_list expected =
        load(&s, "int x; if (x < 0 | x > 9) return; int y = x + 1; range y + 1: [2, 11];");
    witness w;
    witness_open(&w, &s, EFFORT_FULL, "after a tiny budget");
    ranger_set_budget(w.ranger, 0, 0, AMPLE_DEPTH);
    CHECK_TEXT(witness_ask(&w, &expected.items[0].q).values, "[-INF, +INF]");
    CHECK(ranger_ran_out(w.ranger), "it has not run out");
    ranger_set_budget(w.ranger, AMPLE_STEPS, 0, AMPLE_DEPTH);
    check_answer(&w, &expected.items[0]);
    witness_close(&w);
    host_release(&s.function);
}

static void check_one_shot(ir_kind kind)
{
    one_shot shot;
    one_shot_build(&shot, MANY_BLOCKS, kind);
    CHECK(one_shot_ask(&shot), "the answer is not exact");
    CHECK(shot.function.blocks_read <= FEW_BLOCKS, "read %lu blocks", shot.function.blocks_read);
    host_release(&shot.function);
}

static void one_query_on_a_nearby_name_reads_few_blocks(void)
{
    check_one_shot(IR_OPAQUE);
}

static void one_query_on_a_parameter_tested_nearby_reads_few_blocks(void)
{
    check_one_shot(IR_PARAMETER);
}

/* Ends the function at AT, checks NAME there both cold and indexed, and releases the function. */
static void check_at_end(flow *at, const host_value *name, const char *expected)
{
    const host_block *block = flow_block(at);
    flow_return(at);
    host_finish(block->function);
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        ir_function view;
        host_view(&view, block->function);
        ranger *asked = ranger_new(&view, EFFORT_FULL);
        if (is_indexed)
            ranger_prepare(asked);
        range values =
            ranger_at(asked, host_view_value(&view, name), ir_end(host_view_block(&view, block)));
        CHECK(is_written_as(values, expected), "%s: got %s, not %s",
              is_indexed ? "indexed" : "cold", irange_text(values), expected);
        ir_close(&view);
    }
    host_release(block->function);
}

static host_value *int_parameter(host_function *function)
{
    return host_input(function, IR_PARAMETER, type_integer(&function->pool, 32, true));
}

static void a_chain_of_a_million_definitions_is_followed(void)
{
    host_function function;
    flow at = flow_begin(&function);
    host_value *value = int_parameter(&function), *one = host_constant(value->op.type, 1);
    value->known = irange_between(value->op.type, 0, 5);
    operation add = {value->op.type, OP_ADD, OVERFLOW_UNDEFINED};
    for (unsigned i = 0; i < CHAIN_LENGTH; i++)
        value = host_operate(flow_block(&at), add, value, one, NULL);
    check_at_end(&at, value, "[1000000, 1000005]");
}

/* Only the outermost test gives the upper bound, and only the innermost the lower one. */
static void ten_thousand_nested_conditions_all_count(void)
{
    host_function function;
    flow at = flow_begin(&function);
    host_value *x = int_parameter(&function);
    for (unsigned i = 0; i <= NESTING; i++) {
        host_value *limit = host_constant(x->op.type, i ? i : 2 * NESTING);
        flow other = flow_branch(&at, (comparison){x, i ? OP_GT : OP_LT, limit});
        flow_return(&other);
    }
    check_at_end(&at, x, "[10001, 19999]");
}

static void ten_thousand_joins_in_a_row_all_count(void)
{
    host_function function;
    flow at = flow_begin(&function);
    const range_type *type = int_parameter(&function)->op.type;
    operation add = {type, OP_ADD, OVERFLOW_UNDEFINED};
    host_value *zero = host_constant(type, 0), *one = host_constant(type, 1);
    at.variables[0] = zero;
    for (unsigned i = 0; i < NESTING; i++) {
        host_value *choice = host_append(flow_block(&at), IR_OPAQUE, type);
        flow skip = flow_branch(&at, (comparison){choice, OP_GT, zero});
        at.variables[0] = host_operate(flow_block(&at), add, at.variables[0], one, NULL);
        flow_merge(&at, &skip);
    }
    check_at_end(&at, at.variables[0], "[0, 10000]");
}

static void a_switch_may_have_thousands_of_cases(void)
{
    host_function function;
    flow at = flow_begin(&function);
    host_value *x = int_parameter(&function);
    flow fallback = flow_switch(&at, x);
    flow_return(&fallback);
    label chosen = {0};
    for (unsigned i = 0; i < MANY_CASES; i++) {
        flow arm = flow_fork(&at, EDGE_IF_CASE);
        flow_add_case(&arm, (num)3 * i, (num)3 * i + 1);
        if (i % 2000 == 1)
            flow_jump(&arm, &chosen);
        flow_return(&arm);
    }
    at = flow_place(&chosen, 0);
    check_at_end(&at, x, "[3, 4][6003, 6004][12003, 12004]");
}

int main(void)
{
    for (unsigned i = 0; i < example_count; i++) {
        check_begin(examples[i].name);
        check_example(&examples[i]);
        check_end();
    }
    RUN(a_dead_edge_adds_nothing_to_later_joins);
    RUN(running_out_gives_unknown_and_is_not_kept);
    RUN(one_query_on_a_nearby_name_reads_few_blocks);
    RUN(one_query_on_a_parameter_tested_nearby_reads_few_blocks);
    RUN(a_chain_of_a_million_definitions_is_followed);
    RUN(ten_thousand_nested_conditions_all_count);
    RUN(ten_thousand_joins_in_a_row_all_count);
    RUN(a_switch_may_have_thousands_of_cases);
    return check_summary();
}
