/* Turns checks and branch conditions into requirements; see passes/checks/requirements.h. */
#include "passes/checks/requirements.h"

#include "gori/chain.h"

const char *check_kind_name(check_kind kind)
{
#define CHECK_NAME(kind, name) name,
    static const char *const names[] = {CHECK_KINDS(CHECK_NAME)};
#undef CHECK_NAME
    return names[kind];
}

static requirement *add(requirement_list *list, requirement_kind kind, ir_node *test)
{
    requirement *item = &list->items[list->count++];
    item->kind = kind;
    item->test = test;
    item->outcome = false;
    item->type = NULL;
    linear_set(&item->form, 0);
    return item;
}

/* Requires that SIGN times FORM is at least LEAST. */
static requirement *add_bound(requirement_list *list, ir_node *test, const linear *form, int sign,
                              num least)
{
    requirement *item = add(list, REQUIRE_NONNEGATIVE, test);
    item->form.constant = -least;
    linear_add(&item->form, form, sign);
    return item;
}

static const range_type *result_type(const ir_node *node)
{
    return arithmetic_of(node->op.code) == node->op.code ? node->op.type
                                                         : node->operands[2]->op.type;
}

/* Sets FORM to a value that fits NODE's type if and only if NODE does not overflow. */
static bool exact_result(const ir_node *node, linear *form)
{
    ir_node *const *operands = node->operands;
    opcode code = arithmetic_of(node->op.code);
    /* An absolute value overflows for the same operand as a negation. */
    code = code == OP_ABS ? OP_NEGATE : code;
    coefficients rule;
    linear_set(form, 0);
    if (linear_coefficients(code, node, &rule)) {
        form->constant = rule.constant;
        for (unsigned i = 0; i < rule.count; i++)
            linear_add_term(form, operands[i], rule.factors[i]);
    } else if (code == OP_MUL && (ir_is_number(operands[0]) || ir_is_number(operands[1]))) {
        unsigned fixed = ir_is_number(operands[1]);
        linear_add_term(form, operands[1 - fixed], irange_low(operands[fixed]->known));
    } else {
        return false;
    }
    return !form->invalid;
}

static void add_arithmetic(requirement_list *list, ir_node *node)
{
    const range_type *type = result_type(node);
    linear form;
    if (linear_takes_operation(node) && exact_result(node, &form)) {
        add_bound(list, node, &form, 1, type->min)->type = type;
        add_bound(list, node, &form, -1, -type->max)->type = type;
        return;
    }
    bool is_product = arithmetic_of(node->op.code) == OP_MUL && linear_takes_operation(node);
    add(list, is_product ? REQUIRE_PRODUCT_FITS : REQUIRE_NO_OVERFLOW, node)->type = type;
}

static void add_sum(linear *form, const ir_sum *sum, int sign)
{
    linear_add_constant(form, sum->constant, sign);
    for (unsigned i = 0; i < sum->count; i++)
        linear_add_term(form, sum->addends[i].value, (num)sign * sum->addends[i].factor);
}

static bool add_limit(requirement_list *list, const ir_check *check)
{
    linear *lower = &add(list, REQUIRE_NONNEGATIVE, check->node)->form;
    linear *upper = &add(list, REQUIRE_NONNEGATIVE, check->node)->form;
    add_sum(lower, &check->value, 1);
    add_sum(upper, &check->value, -1);
    add_sum(upper, &check->limit, 1);
    return !lower->invalid && !upper->invalid;
}

static bool is_truth_value(ir_node *value)
{
    if (value->op.type->kind != TYPE_INTEGER || !chain_continues(value))
        return false;
    opcode code = value->op.code;
    return value->op.type == type_boolean(value->op.type->pool) || op_relation(code) ||
           arithmetic_of(code) != code;
}

static bool add_comparison(requirement_list *list, ir_node *test, bool outcome)
{
    relation order = op_order(test->op.code, outcome);
    linear difference;
    linear_set(&difference, 0);
    linear_add_term(&difference, test->operands[0], 1);
    linear_add_term(&difference, test->operands[1], -1);
    if (difference.invalid)
        return false;
    unsigned first = list->count;
    if (order == REL_NE)
        add(list, REQUIRE_NONZERO, test)->form = difference;
    if (!(order & REL_LT))
        add_bound(list, test, &difference, 1, order == REL_GT);
    if (!(order & REL_GT))
        add_bound(list, test, &difference, -1, order == REL_LT);
    while (first < list->count)
        list->items[first++].outcome = outcome;
    return true;
}

/* TEST is a branch or a truth value.  Adds at most ROOM requirements, and ROOM is not 0. */
static void add_outcome(requirement_list *list, ir_node *test, bool outcome, unsigned room,
                        unsigned depth)
{
    ir_node *const *operands = test->operands;
    opcode code = test->op.code;
    bool opens = depth && is_truth_value(operands[0]);
    if (opens && (code == OP_EQ || code == OP_NE) &&
        operands[1]->known == operands[1]->op.type->zero) {
        add_outcome(list, operands[0], outcome == (code == OP_NE), room, depth - 1);
    } else if (opens && (code == OP_CONVERT || code == OP_NOT)) {
        add_outcome(list, operands[0], outcome == (code == OP_CONVERT), room, depth - 1);
    } else if (opens && room > 1 && code == (outcome ? OP_AND : OP_OR) &&
               is_truth_value(operands[1])) {
        unsigned end = list->count + room;
        add_outcome(list, operands[0], outcome, room - 1, depth - 1);
        add_outcome(list, operands[1], outcome, end - list->count, depth - 1);
    } else if (room > 1 && !outcome && arithmetic_of(code) != code) {
        add_arithmetic(list, test);
    } else if (room < 2 || !op_relation(code) || !linear_takes(operands[0]->op.type) ||
               !add_comparison(list, test, outcome)) {
        add(list, REQUIRE_OUTCOME, test)->outcome = outcome;
    }
}

static bool passing_outcome(const ir_check *check)
{
    return check->failing->kind == EDGE_IF_FALSE;
}

void requirements_of_outcome(ir_node *test, bool outcome, requirement_list *list)
{
    list->count = 0;
    add_outcome(list, test, outcome, MAX_REQUIREMENTS, CHAIN_DEPTH);
}

bool requirements_of(const ir_check *check, requirement_list *list)
{
    list->count = 0;
    if (check->form == FORM_ARITHMETIC)
        add_arithmetic(list, check->node);
    else if (check->form == FORM_BRANCH)
        requirements_of_outcome(check->node, passing_outcome(check), list);
    else
        return check->form == FORM_LIMIT && add_limit(list, check);
    return true;
}

static bool ranges_fit(ranger *engine, const ir_node *node, ir_point point)
{
    operation op = {result_type(node), arithmetic_of(node->op.code), OVERFLOW_WRAPS};
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < op_arity(op.code); i++)
        operands[i] = ranger_at(engine, node->operands[i], point);
    return !op_may_overflow(&op, operands);
}

static bool has_outcome(ranger *engine, ir_node *test, bool outcome, ir_point point)
{
    range values = ranger_of(engine, test);
    if (test->id)
        values = ranger_at(engine, test, point);
    return outcome ? !irange_contains(values, 0) : range_within(values, values->type->zero);
}

bool requirement_holds(ranger *engine, const requirement *wanted, ir_point point)
{
    ir_node *const *operands = wanted->test->operands;
    switch (wanted->kind) {
    case REQUIRE_NONNEGATIVE:
        return ranger_shows(engine, &wanted->form, point);
    case REQUIRE_NONZERO:
        return ranger_holds(engine, operands[0], REL_NE, operands[1], point) == TRUTH_TRUE;
    case REQUIRE_OUTCOME:
        return has_outcome(engine, wanted->test, wanted->outcome, point);
    default:
        return ranges_fit(engine, wanted->test, point);
    }
}

bool requirements_unproved(ranger *engine, const ir_check *check, requirement_list *list)
{
    if (!requirements_of(check, list))
        return false;
    ir_point point = ir_before(check->node);
    unsigned count = list->count;
    list->count = 0;
    if (check->form == FORM_BRANCH &&
        has_outcome(engine, check->node, passing_outcome(check), point))
        return true;
    for (unsigned i = 0; i < count; i++)
        if (!requirement_holds(engine, &list->items[i], point))
            list->items[list->count++] = list->items[i];
    return true;
}
