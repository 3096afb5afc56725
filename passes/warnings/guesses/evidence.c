#include "passes/warnings/guesses/evidence.h"

#include "gori/chain.h"
#include "passes/warnings/guesses/strings.h"

/* Values looked at for one answer, and dominators searched for the test that set a bound. */
enum { MAX_STEPS = 24, TEST_REACH = 24 };

typedef struct trace {
    range_query *query;
    unsigned steps_left;
} trace;

static bound_source source_at(trace *t, ir_node *value, int side, ir_point point);

static num bound_of(range values, int side)
{
    interval hull = irange_hull_or_type(values);
    return side == UPPER_BOUND ? hull.high : hull.low;
}

static num bound_at(const trace *t, ir_node *value, int side, ir_point point)
{
    return bound_of(query_at(t->query, value, point), side);
}

static bound_source weaker(bound_source a, bound_source b)
{
    return a < b ? a : b;
}

static bound_source source_in_type(const ir_node *value)
{
    return value->op.type->precision < value->block->function->int_precision
               ? BOUND_FROM_NARROW_TYPE
               : BOUND_FROM_WIDE_TYPE;
}

/* For a value whose origin is not followed any further. */
static bound_source source_by_limit(const ir_node *value, int side, num bound)
{
    return bound == bound_of(value->op.type->varying, side) ? source_in_type(value)
                                                            : BOUND_FROM_PROGRAM;
}

/* For an operation whose result is, or is limited by, one of its operands from FIRST on. */
static bound_source source_in_choice(trace *t, ir_node *node, unsigned first, int side, num bound,
                                     ir_point point)
{
    for (unsigned i = node->arity; i-- > first;)
        if (bound_at(t, node->operands[i], side, point) == bound)
            return source_at(t, node->operands[i], side, point);
    if (node->op.code == OP_MOD || node->op.code == OP_AND)
        return source_at(t, node->operands[1], UPPER_BOUND, point);
    return source_by_limit(node, side, bound);
}

static bound_source source_in_operation(trace *t, ir_node *node, const range *operands, int side,
                                        num bound, ir_point point)
{
    ir_node *first = node->operands[0];
    if (op_relation(node->op.code))
        return BOUND_FROM_PROGRAM;
    switch (node->op.code) {
    case OP_CONVERT:
        if (first->op.type->kind == TYPE_INTEGER && bound_of(operands[0], side) == bound)
            return source_at(t, first, side, point);
        return source_by_limit(node, side, bound);
    case OP_NEGATE:
        return source_at(t, first, -side, point);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_OR:
    case OP_XOR:
        if (source_by_limit(node, side, bound) != BOUND_FROM_PROGRAM &&
            op_may_overflow(&node->op, operands))
            return source_in_type(node);
        return weaker(
            source_at(t, first, side, point),
            source_at(t, node->operands[1], node->op.code == OP_SUB ? -side : side, point));
    case OP_DIV:
    case OP_EXACT_DIV:
    case OP_SHR:
    case OP_ABS:
    case OP_ABSU: {
        bound_source source = source_at(t, first, side, point);
        /* The top few bits of a word are as likely to be set as any others. */
        bool is_small = bound >= INT8_MIN && bound <= UINT8_MAX;
        return is_small && source == BOUND_FROM_WIDE_TYPE ? BOUND_FROM_NARROW_TYPE : source;
    }
    case OP_AND:
    case OP_MOD:
    case OP_MIN:
    case OP_MAX:
    case OP_SELECT:
        return source_in_choice(t, node, node->op.code == OP_SELECT, side, bound, point);
    default:
        return BOUND_FROM_NARROW_TYPE;
    }
}

/* VALUE has BOUND at POINT, but not where it is defined.  After `i < n`, its source is n's. */
static bound_source source_in_test(trace *t, ir_node *value, int side, num bound, ir_point point)
{
    ir_block *block = ir_point_source(point);
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator) {
        ir_node *test = ir_read(block)->branch;
        bool has_run = i || ir_point_edge(point);
        if (has_run && test && bound_at(t, value, side, ir_before(test)) != bound) {
            if (test->kind != IR_BRANCH || !chain_of_test_has(test, value))
                break;
            ir_node *limit = test->operands[chain_reaches(test->operands[0], value, CHAIN_DEPTH)];
            return source_at(t, limit, side, ir_before(test));
        }
        if (block == value->block)
            break;
    }
    return BOUND_FROM_PROGRAM;
}

static bound_source source_in_phi(trace *t, ir_node *phi, int side, num bound)
{
    for (unsigned i = 0; i < phi->arity && i < MAX_STEPS; i++) {
        ir_point edge = ir_along(&phi->block->preds[i]);
        range values = query_at(t->query, phi->operands[i], edge);
        if (!range_is_empty(values) && bound_of(values, side) == bound)
            return source_at(t, phi->operands[i], side, edge);
    }
    return source_by_limit(phi, side, bound);
}

static bool is_limited_by_array(const trace *t, const ir_node *call, num longest)
{
    if (!strings_is_strlen(call) || !call->operands[0])
        return false;
    viewpoint at = viewpoint_before(t->query, call);
    address string;
    address_of_pointer(at, call->operands[0], &string);
    return address_room(at, &string, true).bounds.high == longest + 1;
}

static bound_source source_at(trace *t, ir_node *value, int side, ir_point point)
{
    const range_type *type = value->op.type;
    range values = query_at(t->query, value, point);
    if (range_is_decided(values))
        return BOUND_FROM_PROGRAM;
    if (type->kind != TYPE_INTEGER || !linear_takes(type) || !value->id)
        return BOUND_FROM_WIDE_TYPE;
    num bound = bound_of(values, side);
    if (is_type_sized(point.block->function, side * bound))
        return BOUND_FROM_WIDE_TYPE;
    if (!t->steps_left || !ir_is_stable_name(value))
        return source_by_limit(value, side, bound);
    t->steps_left--;
    if (ir_definition(value)->kind == IR_OPERATION) {
        range operands[MAX_ARITY];
        query_operands(t->query, value, point, operands);
        if (bound_of(op_fold(&value->op, operands), side) == bound)
            return source_in_operation(t, value, operands, side, bound, point);
    }
    if (bound_at(t, value, side, ir_after(value)) != bound)
        return source_in_test(t, value, side, bound, point);
    if (value->kind == IR_PHI)
        return source_in_phi(t, value, side, bound);
    if (value->kind == IR_LOAD && value->same_as && value->same_as->op.type == type)
        return source_at(t, value->same_as, side, ir_before(value));
    if (value->kind == IR_CALL && is_limited_by_array(t, value, bound))
        return BOUND_FROM_NARROW_TYPE;
    return source_by_limit(value, side, bound);
}

bool is_type_limit(const ir_function *function, num bound)
{
    enum { SLACK = 1024 };
    num magnitude = num_max(bound, -bound);
    for (unsigned bits = function->int_precision; bits <= LINEAR_PRECISION; bits *= 2)
        for (num limit = (num)1 << (bits - 1); limit <= (num)1 << bits; limit *= 2)
            if (magnitude >= limit - SLACK && magnitude <= limit + SLACK)
                return true;
    return false;
}

bound_source source_of_bound(viewpoint at, ir_node *value, int side)
{
    trace t = {at.query, MAX_STEPS};
    return source_at(&t, value, side, at.point);
}

bound_source source_of_form_bound(viewpoint at, const linear *form, int side)
{
    bound_source all = form->invalid ? BOUND_FROM_WIDE_TYPE : BOUND_FROM_PROGRAM;
    for (const term *t = form->terms; !form->invalid && t < form->terms + form->count; t++)
        all = weaker(all, source_of_bound(at, t->name, t->factor > 0 ? side : -side));
    return all;
}

interval evident_bounds(viewpoint at, const linear *form)
{
    interval bounds = offset_bounds(at, form);
    if (source_of_form_bound(at, form, LOWER_BOUND) != BOUND_FROM_PROGRAM)
        bounds.low = -UNBOUNDED;
    if (source_of_form_bound(at, form, UPPER_BOUND) != BOUND_FROM_PROGRAM)
        bounds.high = UNBOUNDED;
    return bounds;
}

interval count_bounds(viewpoint at, ir_node *count)
{
    range values = count ? query_at(at.query, count, at.point) : NULL;
    if (!values || range_is_empty(values) || values->type->kind == TYPE_FLOAT)
        return (interval){0, UNBOUNDED};
    bool is_evident = source_of_bound(at, count, UPPER_BOUND) == BOUND_FROM_PROGRAM;
    return (interval){irange_low(values), is_evident ? irange_high(values) : UNBOUNDED};
}
