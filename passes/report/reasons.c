#include "passes/report/reasons.h"

#include "passes/report/obstacles.h"

/* What a check needs: "TEXT must NEED".  ROLE stands in if the source has no TEXT for it. */
typedef struct claim {
    const char *text, *role, *need;
    /* What TEXT stands for, or the operands that it is computed from.  Either may be null. */
    ir_node *values[2];
    const char *value_texts[2];
} claim;

static const char *name_or(const subject *check, const char *written, ir_node *value)
{
    return written || !value ? written : subject_name(check, unconverted(value)).text;
}

/* ROLE stands for a bound that has no name. */
static const char *bound_in_words(const subject *check, ir_node *bound, const char *role)
{
    range values = subject_range(check, bound);
    if (values->type->kind == TYPE_FLOAT && bound->kind == IR_CONSTANT)
        return text_format(check->memory, "%.17g", values->real.low);
    if (values->type->kind != TYPE_FLOAT && irange_is_constant(values))
        return text_of_number(check->memory, irange_low(values));
    return subject_quote(check, name_or(check, NULL, bound), role);
}

static const char *between(const subject *check, bool may_be_negative, const char *upper)
{
    return text_format(
        check->memory, "be %s",
        text_join(check->memory, may_be_negative || !upper ? "at least 0" : NULL, " and ", upper));
}

static bool may_be_negative(const subject *check, ir_node *value)
{
    range values = value ? subject_range(check, unconverted(value)) : NULL;
    return values && values->type->kind == TYPE_INTEGER && !range_is_empty(values) &&
           irange_low(values) < 0;
}

static const char *written_index(const subject *check)
{
    return check->written.form == EXPRESSION_SUBSCRIPT ? check->written.right : NULL;
}

static ir_node *lone_value(const ir_sum *sum)
{
    return sum->count == 1 && sum->addends[0].factor == 1 ? sum->addends[0].value : NULL;
}

static claim index_claim(const subject *check)
{
    const ir_sum *limit = &check->check->limit;
    ir_node *index = lone_value(&check->check->value);
    bool allows_end = check->check->allows_end;
    const char *length =
        !limit->count          ? text_of_number(check->memory, limit->constant + !allows_end)
        : written_index(check) ? text_format(check->memory, "the length of %s",
                                             subject_quote(check, check->written.left, NULL))
                               : "the length of its array";
    bool is_too_large =
        !index || limit->count ||
        irange_hull_or_type(subject_range(check, unconverted(index))).high > limit->constant;
    bool is_negative = index ? may_be_negative(check, index) : check->check->value.constant < 0;
    return (claim){name_or(check, written_index(check), index), "the index",
                   between(check, is_negative,
                           is_too_large ? text_format(check->memory, "%s %s",
                                                      allows_end ? "at most" : "less than", length)
                                        : NULL),
                   .values = {index}};
}

static claim size_claim(const subject *check)
{
    const ir_sum *limit = &check->check->limit;
    bool is_call = check->kind == CHECK_FORTIFY;
    ir_node *value = is_call ? lone_value(&check->check->value) : NULL;
    const char *room = is_call ? "the size of the destination" : "the size of its object";
    if (!limit->count)
        room = text_format(check->memory, "%s, %s", text_of_number(check->memory, limit->constant),
                           room);
    return (claim){name_or(check, NULL, value), is_call ? "the length" : "the offset",
                   text_format(check->memory, "be at most %s", room), .values = {value}};
}

static claim container_claim(const subject *check)
{
    const char *size = check->size && ir_is_number(check->size) && check->open.count
                           ? text_of_number(check->memory, check->open.items[0].form.constant + 1)
                           : subject_quote(check, check->size_text, NULL);
    return (claim){check->written.right, NULL, text_format(check->memory, "be less than %s", size),
                   .values = {check->index}};
}

static const char *fit_in(const subject *check, const range_type *type)
{
    return text_format(check->memory, "fit in %u%s bits", type->precision,
                       type->is_signed ? "" : " unsigned");
}

static claim arithmetic_claim(const subject *check, const requirement *wanted)
{
    const ir_node *node = wanted->test;
    opcode code = arithmetic_of(node->op.code);
    bool is_written = subject_is_arithmetic(check);
    claim found = {is_written ? check->written.whole : NULL,
                   code == OP_ADD                        ? "the sum"
                   : code == OP_SUB                      ? "the difference"
                   : code == OP_MUL || code == OP_SQUARE ? "the product"
                                                         : "the result",
                   .need = fit_in(check, wanted->type)};
    for (unsigned i = 0; i < op_arity(code); i++) {
        found.values[i] = node->operands[i];
        found.value_texts[i] = subject_name(check, node->operands[i]).text;
    }
    return found;
}

static claim shift_claim(const subject *check)
{
    bool is_written = subject_is_written(check, EXPRESSION_BINARY, " << >> <<= >>= ");
    for (unsigned i = 0; i < check->open.count; i++) {
        const requirement *wanted = &check->open.items[i];
        if (!subject_shift_limit(check, wanted))
            continue;
        ir_node *count = wanted->form.terms[0].name;
        return (claim){
            name_or(check, is_written ? check->written.right : NULL, count), "the shift count",
            between(check, may_be_negative(check, count),
                    text_format(check->memory, "less than %u", subject_shift_limit(check, wanted))),
            .values = {count}};
    }
    if (is_written && (check->written.symbol[0] == '>' || subject_unsigned_shift_width(check)))
        return (claim){check->written.right, .need = "be a valid shift count"};
    return (claim){is_written ? check->written.whole : NULL, "the shift",
                   .need = "shift a value that is not negative, and lose none of its bits"};
}

static claim division_claim(const subject *check)
{
    bool is_written = subject_is_written(check, EXPRESSION_BINARY, " / % /= %= ");
    const requirement *wanted = &check->open.items[0];
    if (check->open.count && (wanted->kind != REQUIRE_NONZERO || wanted->form.constant))
        return (claim){is_written ? check->written.whole : NULL, "the division",
                       .need = "avoid a division by 0, and one of the least value by -1"};
    ir_node *divisor = check->open.count ? wanted->test->operands[0] : NULL;
    return (claim){name_or(check, is_written ? check->written.right : NULL, divisor), "the divisor",
                   "differ from 0", .values = {divisor}};
}

/* NEED is null unless both sides have names. */
static claim comparison_claim(const subject *check, const requirement *wanted)
{
    static const char *const words[REL_ORDERED + 1] = {
        [REL_LT] = "be less than",    [REL_EQ] = "equal",       [REL_LE] = "be at most",
        [REL_GT] = "be greater than", [REL_NE] = "differ from", [REL_GE] = "be at least",
    };
    ir_node *const *sides = wanted->test->operands;
    relation order = op_order(wanted->test->op.code, wanted->outcome);
    bool swaps =
        op_relation(wanted->test->op.code) && !(order & REL_LT) && order != REL_EQ && sides[1]->id;
    ir_node *operands[] = {sides[swaps], sides[wanted->test->arity > 1 && !swaps]};
    order = swaps ? relation_swap(order) : order;
    if (!op_relation(wanted->test->op.code) || !words[order])
        return (claim){0};
    const char *name = name_or(check, NULL, operands[0]);
    const char *bound = bound_in_words(check, operands[1], NULL);
    if (!name || !bound)
        return (claim){0};
    if (operands[0]->op.type->kind == TYPE_POINTER && ir_is_number(operands[1]))
        bound = "null";
    /* GCC tests both ends of a range with one unsigned comparison. */
    bool is_double = !(order & REL_GT) && !strchr(name, '(') && !operands[0]->op.type->is_signed &&
                     may_be_negative(check, operands[0]);
    const char *verb = words[order];
    return (claim){
        name, NULL,
        is_double && order != REL_EQ
            ? between(check, true, text_format(check->memory, "%s %s", verb + strlen("be "), bound))
            : text_format(check->memory, "%s %s", verb, bound),
        .values = {operands[0]}};
}

static claim assertion_claim(const subject *check)
{
    const expression *written = &check->written;
    if (check->size_text)
        return container_claim(check);
    if (!written->form && subject_is_in_subscript(check))
        return (claim){NULL, "the index", .need = "be less than the size of its container"};
    bool is_in_library = check->frame != check->chain.items;
    if (is_in_library && *(written->left ? written->left : "") &&
        subject_is_written(check, EXPRESSION_CALL, " front back top pop pop_back pop_front "))
        return (claim){text_format(check->memory, "%sempty()", written->left), .need = "be false"};
    claim compared = check->open.count == 1 && !is_in_library
                         ? comparison_claim(check, &check->open.items[0])
                         : (claim){0};
    if (compared.need)
        return compared;
    if (is_in_library)
        return (claim){written->whole, "the call",
                       .need =
                           text_format(check->memory, "pass the check in '%s'",
                                       check->host->function_name(check->chain.items[0].function))};
    return (claim){written->whole, "the test",
                   .need = written->form == EXPRESSION_CALL ? "pass"
                                                            : "avoid the failure that it guards"};
}

static bool is_about_arithmetic(const subject *check)
{
    return check->open.count && check->open.items[0].type;
}

static claim claim_of(const subject *check)
{
    const char *whole = check->written.whole;
    if (is_about_arithmetic(check))
        return arithmetic_claim(check, &check->open.items[0]);
    switch (check->kind) {
    case CHECK_BOUNDS:
        return index_claim(check);
    case CHECK_FORTIFY:
    case CHECK_OBJECT_SIZE:
        return check->has_condition ? size_claim(check)
                                    : (claim){whole, "the call", .need = "fit its destination"};
    case CHECK_POINTER_OVERFLOW:
        return (claim){whole, "the pointer", .need = "stay within its object"};
    case CHECK_SHIFT:
        return shift_claim(check);
    case CHECK_DIVISION:
        return division_claim(check);
    case CHECK_VLA_BOUND:
        return (claim){NULL, "the length of the array", .need = "be positive"};
    case CHECK_FLOAT_CAST:
        return (claim){NULL, "the converted value", .need = "fit its integer type"};
    default:
        return assertion_claim(check);
    }
}

/* As in `in [0, 256]`.  Null if the bounds are those of a wide type, which say nothing. */
static const char *values_in_words(const subject *check, ir_node *value)
{
    enum { LARGEST = 1 << 30 };
    range values = value ? subject_range(check, unconverted(value)) : NULL;
    if (!values || values->type->kind != TYPE_INTEGER || range_is_empty(values))
        return NULL;
    const char *low = text_of_number(check->memory, irange_low(values));
    if (irange_is_constant(values))
        return low;
    if (irange_low(values) < -LARGEST || irange_high(values) > LARGEST)
        return NULL;
    return text_format(check->memory, "in [%s, %s]", low,
                       text_of_number(check->memory, irange_high(values)));
}

static const char *operands_in_words(const subject *check, const claim *wanted)
{
    const char *all = NULL;
    for (unsigned i = 0; i < 2; i++) {
        const char *values =
            wanted->value_texts[i] ? values_in_words(check, wanted->values[i]) : NULL;
        if (values)
            all =
                text_join(check->memory, all, " and ",
                          text_format(check->memory, "%s is %s",
                                      subject_quote(check, wanted->value_texts[i], NULL), values));
    }
    return all;
}

const char *reason_for(const subject *check)
{
    if (check->has_condition && !check->open.count)
        return "it cannot fail, but no pass removed it";
    claim wanted = claim_of(check);
    const char *reason = text_format(check->memory, "%s is not known to %s",
                                     subject_quote(check, wanted.text, wanted.role), wanted.need);
    const char *known = is_about_arithmetic(check) ? operands_in_words(check, &wanted)
                                                   : values_in_words(check, wanted.values[0]);
    if (known && (is_about_arithmetic(check) || unconverted(wanted.values[0])->id))
        reason = text_format(
            check->memory, is_about_arithmetic(check) ? "%s (%s)" : "%s (it is %s)", reason, known);
    return text_join(check->memory, reason, "; ",
                     obstacle_in_words(check, wanted.text,
                                       is_about_arithmetic(check) ? NULL : wanted.values[0]));
}

const char *reason_for_failing(const subject *check)
{
    claim wanted = claim_of(check);
    if (!check->open.count || (!wanted.values[0] && check->check->form != FORM_LIMIT))
        return text_format(check->memory, "%s fails whenever it is reached",
                           subject_quote(check, check->written.whole, "it"));
    const char *what = subject_quote(check, wanted.text, wanted.role);
    const ir_sum *sum = &check->check->value;
    const char *known = is_about_arithmetic(check) ? NULL
                        : check->check->form == FORM_LIMIT && !sum->count
                            ? text_of_number(check->memory, sum->constant)
                            : values_in_words(check, wanted.values[0]);
    if (!known)
        return text_join(check->memory,
                         text_format(check->memory, "%s cannot %s", what, wanted.need), ", as ",
                         operands_in_words(check, &wanted));
    bool is_literal = wanted.text && strcmp(wanted.text, known) == 0;
    return text_format(check->memory, "%s is %s, and must %s", is_literal ? "the index" : what,
                       known, wanted.need);
}
