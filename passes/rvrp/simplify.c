#include "passes/rvrp/simplify.h"

typedef struct candidate {
    const pass_context *pass;
    ranger *engine;
    ir_node *node;
    range operands[2];
} candidate;

static const ir_expr *operand(const candidate *c, unsigned which)
{
    return expr_value(c->pass->function, c->node->operands[which]);
}

static const ir_expr *as_unsigned(const candidate *c)
{
    const range_type *type = c->node->op.type;
    /* Signed arithmetic tells the loop optimisers more, so this waits until they have run. */
    if (c->pass->stage != STAGE_LATE || !type->is_signed || irange_low(c->operands[1]) < 0)
        return NULL;
    /* Given the dividend's global range, GCC picks the cheaper reciprocal by itself. */
    if (ir_is_number(c->node->operands[1]) &&
        irange_low(ranger_of(c->engine, c->node->operands[0])) >= 0)
        return NULL;
    type = type_integer(type->pool, type->precision, false);
    return expr_binary(c->node->op.code, type, expr_unary(OP_CONVERT, type, operand(c, 0)),
                       expr_unary(OP_CONVERT, type, operand(c, 1)));
}

static bool is_below_divisor(const candidate *c)
{
    ir_node *const *operands = c->node->operands;
    range dividend = c->operands[0], divisor = c->operands[1];
    if (irange_low(dividend) >= 0)
        return ranger_holds(c->engine, operands[0], REL_LT, operands[1], ir_before(c->node)) ==
               TRUTH_TRUE;
    num least = num_neg(type_arena(divisor->type), irange_low(divisor));
    return num_lt(least, irange_low(dividend)) &&
           num_lt(irange_high(dividend), irange_low(divisor));
}

static const ir_expr *simplify_division(const candidate *c)
{
    const range_type *type = c->node->op.type;
    bool is_remainder = c->node->op.code == OP_MOD;
    if (is_remainder && is_below_divisor(c))
        return operand(c, 0);
    if (irange_low(c->operands[0]) < 0)
        return NULL;
    num divisor = irange_low(c->operands[1]);
    if (!irange_is_constant(c->operands[1]) || divisor <= 0 || num_popcount(divisor) != 1)
        return as_unsigned(c);
    if (is_remainder) {
        range mask = irange_constant(type, num_sub(type_arena(type), divisor, 1));
        return expr_binary(OP_AND, type, operand(c, 0), expr_constant(mask));
    }
    range count = irange_constant(type_integer(type->pool, 32, true), num_ctz(divisor));
    return expr_binary(OP_SHR, type, operand(c, 0), expr_constant(count));
}

static const ir_expr *simplify_abs(const candidate *c)
{
    const range_type *type = c->node->op.type;
    if (irange_low(c->operands[0]) >= 0)
        return expr_unary(OP_CONVERT, type, operand(c, 0));
    if (irange_high(c->operands[0]) > 0 ||
        (c->node->op.code == OP_ABS && c->node->op.overflow != OVERFLOW_UNDEFINED &&
         op_may_overflow(&c->node->op, c->operands)))
        return NULL;
    return expr_unary(OP_NEGATE, type, expr_unary(OP_CONVERT, type, operand(c, 0)));
}

static const ir_expr *simplify_extreme(const candidate *c)
{
    ir_node *const *operands = c->node->operands;
    relation order = ranger_order(c->engine, operands[0], operands[1], ir_before(c->node));
    if (c->node->op.code == OP_MAX)
        order = relation_swap(order);
    if (!(order & REL_GT))
        return operand(c, 0);
    return order & REL_LT ? NULL : operand(c, 1);
}

/* Whether every bit that may be set in FEW is known to be set in MANY. */
static bool bits_are_covered(range few, range many)
{
    arena *memory = type_arena(few->type);
    known_bits bits = irange_bits(few);
    num possible = num_or(memory, bits.ones, bits.unknown);
    return num_eq(num_and(memory, possible, irange_bits(many).ones), possible);
}

static const ir_expr *simplify_mask(const candidate *c)
{
    for (unsigned i = 0; i < 2; i++)
        if (bits_are_covered(c->operands[i], c->operands[1 - i]))
            return operand(c, c->node->op.code == OP_AND ? i : 1 - i);
    return NULL;
}

/* What CONVERTED is converted from, if that changes no value at POINT; otherwise null. */
static ir_node *equal_source(ranger *engine, const ir_node *converted, ir_point point)
{
    if (converted->kind != IR_OPERATION || converted->op.code != OP_CONVERT ||
        (converted->flags & IR_FIXED_FORM) || !ir_is_stable_name(converted))
        return NULL;
    ir_node *source = converted->operands[0];
    if (!ir_is_stable_name(source) || source->op.type->kind != TYPE_INTEGER)
        return NULL;
    range values = ranger_at(engine, source, point);
    return !range_is_empty(values) && irange_fits(values, converted->op.type) ? source : NULL;
}

/* Converting to floating point is cheapest from int, and next from a signed word. */
static const ir_expr *simplify_float_conversion(const candidate *c)
{
    ir_function *function = c->pass->function;
    const range_type *from = c->operands[0]->type;
    const unsigned precisions[] = {function->int_precision, function->pointer_precision};
    for (unsigned i = 0; i < 2 && precisions[i] + from->is_signed <= from->precision; i++) {
        const range_type *cheaper = type_integer(&function->pool, precisions[i], true);
        if (irange_fits(c->operands[0], cheaper))
            return expr_unary(OP_CONVERT, cheaper, operand(c, 0));
    }
    return NULL;
}

/* In two conversions in a row, the first is needless if it changes no value. */
static const ir_expr *simplify_conversion(const candidate *c)
{
    const range_type *from = c->operands[0]->type, *to = c->node->op.type;
    if (to->kind == TYPE_FLOAT)
        return simplify_float_conversion(c);
    ir_node *source = equal_source(c->engine, c->node->operands[0], ir_before(c->node));
    if (!source)
        return NULL;
    /* Extending an int by zeros is mostly free, and by its sign is not. */
    const range_type *inner = source->op.type;
    if (inner->is_signed && !from->is_signed && inner->precision == from->precision &&
        from->precision == c->pass->function->int_precision && to->precision > from->precision)
        return NULL;
    return expr_unary(OP_CONVERT, to, expr_value(c->pass->function, source));
}

static bool is_zero_or_one(range values)
{
    return irange_low(values) >= 0 && irange_high(values) <= 1;
}

/* For operands that are 0 or 1, `a != b` is `a ^ b`. */
static const ir_expr *simplify_equality(const candidate *c)
{
    const range_type *type = c->operands[0]->type;
    bool is_equal = c->node->op.code == OP_EQ;
    if (!is_zero_or_one(c->operands[0]) || !is_zero_or_one(c->operands[1]) || type->max < 1 ||
        c->node->op.type->max < 1)
        return NULL;
    if (!ir_is_number(c->node->operands[1]))
        return is_equal ? NULL : expr_binary(OP_XOR, type, operand(c, 0), operand(c, 1));
    if (irange_low(c->operands[1]) == is_equal)
        return operand(c, 0);
    return expr_binary(OP_XOR, type, operand(c, 0), expr_constant(irange_constant(type, 1)));
}

/* An arithmetic right shift changes neither 0 nor -1. */
static const ir_expr *simplify_shift(const candidate *c)
{
    bool is_sign = irange_low(c->operands[0]) >= -1 && irange_high(c->operands[0]) <= 0;
    return is_sign && !c->pass->function->survives_faults ? operand(c, 0) : NULL;
}

typedef const ir_expr *simplifier(const candidate *c);

static simplifier *const simplifiers[OPCODE_COUNT] = {
    [OP_DIV] = simplify_division, [OP_MOD] = simplify_division, [OP_ABS] = simplify_abs,
    [OP_ABSU] = simplify_abs,     [OP_MIN] = simplify_extreme,  [OP_MAX] = simplify_extreme,
    [OP_AND] = simplify_mask,     [OP_OR] = simplify_mask,      [OP_CONVERT] = simplify_conversion,
    [OP_EQ] = simplify_equality,  [OP_NE] = simplify_equality,  [OP_SHR] = simplify_shift,
};

const ir_expr *simplify_operation(const pass_context *pass, ranger *engine, ir_node *node)
{
    simplifier *simplify = simplifiers[node->op.code];
    bool converts = node->op.code == OP_CONVERT;
    if (!simplify || (node->flags & IR_FIXED_FORM) ||
        node->op.type->kind !=
            (converts && node->op.type->kind == TYPE_FLOAT ? TYPE_FLOAT : TYPE_INTEGER) ||
        (converts && node->op.type->kind == TYPE_INTEGER &&
         node->operands[0]->kind != IR_OPERATION))
        return NULL;
    candidate c = {.pass = pass, .engine = engine, .node = node};
    for (unsigned i = 0; i < node->arity; i++) {
        ir_node *value = node->operands[i];
        if (value->op.type->kind != TYPE_INTEGER || (value->id && !ir_is_stable_name(value)))
            return NULL;
        c.operands[i] = ranger_at(engine, value, ir_before(node));
        if (range_is_empty(c.operands[i]))
            return NULL;
    }
    return simplify(&c);
}

static bool has_two_values(range values)
{
    const interval *parts = values->parts;
    if (values->count == 2)
        return num_eq(parts[0].low, parts[0].high) && num_eq(parts[1].low, parts[1].high);
    return values->count == 1 && num_sub(type_arena(values->type), parts->high, parts->low) == 1;
}

/* The outcome of BRANCH if operand WHICH of the operation that it tests is VALUE. */
static range outcome_for(const ir_node *branch, unsigned which, num value)
{
    const ir_node *tested = branch->operands[0];
    range operands[] = {ir_known(tested->operands[0]), ir_known(tested->operands[1])};
    operands[which] = irange_constant(operands[which]->type, value);
    range compared[] = {op_fold(&tested->op, operands), branch->operands[1]->known};
    return op_fold(&branch->op, compared);
}

/* A condition on `x OP constant`, where x has only two values, becomes a comparison of x with one
   of them. */
static const ir_expr *test_of_two_values(const pass_context *pass, ranger *engine, ir_node *branch)
{
    const ir_node *tested = branch->operands[0];
    if (tested->kind != IR_OPERATION || tested->arity != 2 || (tested->flags & IR_FIXED_FORM) ||
        overflow_is_checked(tested->op.overflow) || pass->function->survives_faults)
        return NULL;
    unsigned which = ir_is_number(tested->operands[0]);
    ir_node *source = tested->operands[which];
    if (!ir_is_number(tested->operands[!which]) || !ir_is_stable_name(source) ||
        source->op.type->kind != TYPE_INTEGER)
        return NULL;
    range values = ranger_at(engine, source, ir_before(branch));
    if (!has_two_values(values))
        return NULL;
    range if_low = outcome_for(branch, which, irange_low(values));
    range if_high = outcome_for(branch, which, irange_high(values));
    if (!irange_is_constant(if_low) || !irange_is_constant(if_high) ||
        irange_low(if_low) == irange_low(if_high))
        return NULL;
    return expr_binary(irange_low(if_low) ? OP_EQ : OP_NE, branch->op.type,
                       expr_value(pass->function, source),
                       expr_constant(irange_constant(values->type, irange_low(values))));
}

/* `x < 8`, where x is at most 8, becomes `x != 8`.  GCC then knows the value on one edge. */
static const ir_expr *test_of_one_value(const pass_context *pass, ranger *engine, ir_node *branch)
{
    ir_node *tested = branch->operands[0];
    opcode code = branch->op.code;
    if (code == OP_EQ || code == OP_NE || !ir_is_stable_name(tested))
        return NULL;
    range values = ranger_at(engine, tested, ir_before(branch));
    for (unsigned outcome = 0; outcome < 2; outcome++) {
        relation wanted = outcome ? op_relation(code) : REL_ORDERED & ~op_relation(code);
        range left = range_satisfying(values, wanted, branch->operands[1]->known);
        if (irange_is_constant(left))
            return expr_binary(outcome ? OP_EQ : OP_NE, branch->op.type,
                               expr_value(pass->function, tested), expr_constant(left));
    }
    return NULL;
}

/* A test of a converted value becomes one of its source. */
static const ir_expr *test_of_source(const pass_context *pass, ranger *engine, ir_node *branch)
{
    ir_node *tested = branch->operands[0], *bound = branch->operands[1];
    ir_node *source = equal_source(engine, tested, ir_before(branch));
    if (!source || source->op.type->precision > pass->function->pointer_precision ||
        !irange_fits(bound->known, source->op.type))
        return NULL;
    /* One instruction loads and widens.  Testing the narrow value would keep both in registers. */
    if (source->kind == IR_LOAD && !(tested->flags & IR_SINGLE_USE) &&
        source->op.type->precision < tested->op.type->precision)
        return NULL;
    return expr_binary(branch->op.code, branch->op.type, expr_value(pass->function, source),
                       expr_constant(irange_cast(bound->known, source->op.type)));
}

const ir_expr *simplify_branch(const pass_context *pass, ranger *engine, ir_node *branch)
{
    const ir_node *tested = branch->operands[0], *bound = branch->operands[1];
    if (!ir_is_number(bound) || bound->op.type->kind != TYPE_INTEGER)
        return NULL;
    const ir_expr *test =
        tested->flags & IR_SINGLE_USE ? test_of_two_values(pass, engine, branch) : NULL;
    /* Earlier, a test of the converted value may say more to GCC's other passes. */
    if (!test && pass->stage == STAGE_LATE)
        test = test_of_source(pass, engine, branch);
    return test ? test : test_of_one_value(pass, engine, branch);
}
