/* Turns checks and branch conditions into requirements; see passes/checks/requirements.h. */
#include "passes/checks/requirements.h"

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

static bool add_comparison(requirement_list *list, outcome_part part)
{
    difference_bound bounds[2];
    unsigned count = outcome_bounds(part, bounds);
    if (!count)
        return false;
    linear difference;
    linear_set(&difference, 0);
    linear_add_term(&difference, part.test->operands[0], 1);
    linear_add_term(&difference, part.test->operands[1], -1);
    for (unsigned i = 0; i < count && !difference.invalid; i++) {
        requirement *item =
            add_bound(list, part.test, &difference, bounds[i].sign, bounds[i].least);
        item->kind = bounds[i].is_nonzero ? REQUIRE_NONZERO : REQUIRE_NONNEGATIVE;
        item->outcome = part.outcome;
    }
    return !difference.invalid;
}

static bool passing_outcome(const ir_check *check)
{
    return check->failing->kind == EDGE_IF_FALSE;
}

void requirements_of_outcome(ir_node *test, bool outcome, requirement_list *list)
{
    list->count = 0;
    outcome_parts parts;
    outcome_split(NULL, test, outcome, &parts);
    for (const outcome_part *part = parts.items; part < parts.items + parts.count; part++) {
        if (!part->outcome && arithmetic_of(part->test->op.code) != part->test->op.code)
            add_arithmetic(list, part->test);
        else if (!add_comparison(list, *part))
            add(list, REQUIRE_OUTCOME, part->test)->outcome = part->outcome;
    }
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

bool check_may_fail(ranger *engine, const ir_node *node)
{
    if (!overflow_is_checked(node->op.overflow))
        return false;
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = ranger_at(engine, node->operands[i], ir_before(node));
    return op_may_overflow(&node->op, operands);
}
