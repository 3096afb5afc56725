#include "passes/report/reasons.h"

#include "gori/chain.h"
#include "passes/checks/requirements.h"
#include "range-ops/interval.h"

typedef struct explainer {
    FILE *out;
    ranger *engine;
    const ir_check *check;
} explainer;

static range values_of(const explainer *e, ir_node *value)
{
    return ranger_at(e->engine, value, ir_before(e->check->node));
}

static const char *variable_of(const explainer *e, const ir_node *value)
{
    return e->check->node->block->function->checks->variable(value);
}

/* The programmer's variable that VALUE is a conversion of, or else VALUE. */
static ir_node *as_written(const explainer *e, ir_node *value)
{
    ir_node *source = value;
    for (unsigned i = 0; i < CHAIN_DEPTH && !variable_of(e, source); i++) {
        if (!chain_continues(source) || source->op.code != OP_CONVERT)
            return value;
        source = source->operands[0];
    }
    return source;
}

static void print_interval(FILE *out, num low, num high)
{
    fputs(num_eq(low, high) ? "" : "in [", out);
    num_print(out, low);
    if (num_eq(low, high))
        return;
    fputs(", ", out);
    num_print(out, high);
    fputc(']', out);
}

static void print_values(FILE *out, range values)
{
    /* The limits of a narrow type are worth printing; those of a wide one mean "unknown". */
    enum { WIDE = 32 };
    const range_type *type = values->type;
    if (range_is_varying(values) && (type->kind == TYPE_FLOAT || type->precision >= WIDE)) {
        fputs("unknown", out);
    } else if (type->kind == TYPE_FLOAT || range_is_empty(values)) {
        fputs("in ", out);
        range_print(out, values);
    } else {
        print_interval(out, irange_low(values), irange_high(values));
    }
}

/* ROLE stands for a value that has no name in the source. */
static void describe(const explainer *e, ir_node *value, const char *role)
{
    value = as_written(e, value);
    const char *name = variable_of(e, value);
    fprintf(e->out, name ? "'%s' is " : "%s is ", name ? name : role);
    print_values(e->out, values_of(e, value));
}

static void describe_sum(const explainer *e, const ir_sum *sum, const char *role)
{
    if (sum->count == 1 && sum->addends[0].factor == 1 && !sum->constant) {
        describe(e, sum->addends[0].value, role);
        return;
    }
    arena *memory = ir_arena(e->check->node->block->function);
    interval total = {sum->constant, sum->constant};
    for (unsigned i = 0; i < sum->count; i++) {
        interval values = irange_hull_or_type(values_of(e, sum->addends[i].value));
        interval part = interval_scaled(memory, &values, sum->addends[i].factor);
        total = interval_sum(memory, &total, &part);
    }
    fprintf(e->out, "%s is ", role);
    print_interval(e->out, total.low, total.high);
}

static void explain_limit(const explainer *e)
{
    check_kind kind = e->check->kind;
    describe_sum(e, &e->check->value,
                 kind == CHECK_BOUNDS    ? "the index"
                 : kind == CHECK_FORTIFY ? "the length"
                                         : "the offset");
    fputs(", and ", e->out);
    describe_sum(e, &e->check->limit, "the bound");
}

static void explain_arithmetic(const explainer *e, const requirement *wanted)
{
    const ir_node *node = wanted->test;
    opcode code = arithmetic_of(node->op.code);
    describe(e, node->operands[0], op_arity(code) == 1 ? "the operand" : "the left operand");
    if (op_arity(code) == 2) {
        fputs(", ", e->out);
        describe(e, node->operands[1], "the right operand");
    }
    fprintf(e->out, ", and the %s must be ",
            code == OP_ADD   ? "sum"
            : code == OP_SUB ? "difference"
            : code == OP_MUL ? "product"
                             : "result");
    print_interval(e->out, wanted->type->min, wanted->type->max);
}

static void explain_comparison(const explainer *e, ir_node *test, bool outcome)
{
    static const char *const words[] = {
        [REL_LT] = "be below", [REL_EQ] = "equal",       [REL_LE] = "be at most",
        [REL_GT] = "be above", [REL_NE] = "differ from", [REL_GE] = "be at least",
    };
    relation order = op_order(test->op.code, outcome);
    if (!op_relation(test->op.code) || order == REL_NONE || order == REL_ORDERED) {
        fputs("the ranges do not decide its condition", e->out);
        return;
    }
    ir_node *value = test->operands[0], *bound = test->operands[1];
    const ir_node *written = as_written(e, value);
    describe(e, value, "the value");
    bool changes_sign = written->op.type->is_signed && !value->op.type->is_signed;
    fprintf(e->out, ", and%s must %s ", changes_sign ? " as unsigned" : "", words[order]);
    range bounds = values_of(e, bound);
    if (irange_is_constant(bounds)) {
        print_values(e->out, bounds);
    } else if (bound->kind == IR_CONSTANT && bounds->type->kind == TYPE_FLOAT) {
        fprintf(e->out, "%.17g", bounds->real.low);
    } else {
        fputs("a bound; ", e->out);
        describe(e, bound, "that");
    }
}

void explain_check(FILE *out, ranger *engine, const ir_check *check)
{
    const explainer e = {out, engine, check};
    requirement_list open;
    if (!requirements_unproved(engine, check, &open))
        fputs("its condition is not one of ranges", out);
    else if (!open.count)
        fputs("it cannot fail, but no pass removed it", out);
    else if (check->form == FORM_LIMIT)
        explain_limit(&e);
    else if (open.items[0].type)
        explain_arithmetic(&e, &open.items[0]);
    else
        explain_comparison(&e, open.items[0].test, open.items[0].outcome);
}
