#include "gori/relations/implied.h"

#include "gori/chain.h"
#include "gori/relations/congruence.h"
#include "gori/relations/expand.h"
#include "gori/sites.h"

typedef struct subject {
    range_query *query;
    ir_node *node;
    int side;
    ir_point point;
    implication_list *list;
    /* Takes what no longer fits in the list. */
    implication spare;
} subject;

/* Starts the fact `SCALE * node >= OFFSET`, or `<=` if the subject's side is -1. */
static implication *begin(subject *s, num scale, num offset)
{
    implication_list *list = s->list;
    implication *item = list->count < MAX_IMPLICATIONS ? &list->items[list->count++] : &s->spare;
    linear_set(&item->fact, -s->side * offset);
    linear_add_term(&item->fact, s->node, s->side * scale);
    linear_set(&item->conditions[0], 0);
    linear_set(&item->conditions[1], 0);
    return item;
}

/* Adds FACTOR times VALUE to the bound. */
static implication *plus(subject *s, implication *item, num factor, ir_node *value)
{
    expand_value(s->query, &item->fact, value, -s->side * factor, s->point);
    return item;
}

static implication *bound_by(subject *s, ir_node *value)
{
    return plus(s, begin(s, 1, 0), 1, value);
}

/* Makes `SIGN * VALUE >= 0` a condition of the fact. */
static implication *given(subject *s, implication *item, unsigned slot, int sign, ir_node *value)
{
    if (value->op.type->is_signed || sign < 0)
        expand_value(s->query, &item->conditions[slot], value, sign, s->point);
    return item;
}

static void given_both(subject *s, implication *item, ir_node *a, ir_node *b)
{
    given(s, given(s, item, 0, 1, a), 1, 1, b);
}

static void bound_wrapped(subject *s, const wrapped_form *form)
{
    implication *item = begin(s, 1, 0);
    linear_add(&item->fact, &form->base, -s->side);
    linear_add(&item->fact, &form->inner, -s->side);
    linear_set(&item->conditions[0], s->side > 0 ? form->window.high : -form->window.low);
    linear_add(&item->conditions[0], &form->inner, -s->side);
}

/* The node is DIVIDEND over the positive DIVISOR, rounded down or else towards zero. */
static void bound_quotient(subject *s, ir_node *dividend, num divisor, bool rounds_down)
{
    rounds_down |= !dividend->op.type->is_signed;
    if (!rounds_down)
        given(s, plus(s, begin(s, divisor, 0), 1, dividend), 0, -s->side, dividend);
    num lost = rounds_down && s->side < 0 ? 0 : divisor - 1;
    plus(s, begin(s, divisor, -s->side * lost), 1, dividend);
}

static void bound_division(subject *s, ir_node *a, ir_node *b)
{
    opcode code = s->node->op.code;
    num amount = ir_is_number(b) ? irange_low(b->known) : 0;
    if (code == OP_SHR) {
        /* A count that is too large gives any value. */
        range counts = query_at(s->query, b, s->point);
        if (!irange_meets(counts, 0, a->op.type->precision - 1))
            return;
        if (ir_is_number(b))
            bound_quotient(s, a, (num)1 << amount, true);
        else if (s->side < 0)
            given(s, bound_by(s, a), 0, 1, a);
    } else if (amount > 0 && code == OP_EXACT_DIV) {
        plus(s, begin(s, amount, 0), 1, a);
    } else if (amount > 0) {
        bound_quotient(s, a, amount, code == OP_FLOOR_DIV);
    } else if (s->side < 0) {
        given(s, bound_by(s, a), 0, 1, a);
    }
}

static void bound_remainder(subject *s, ir_node *a, ir_node *b)
{
    if (!ir_is_number(b))
        given(s, plus(s, begin(s, 1, s->side), -s->side, b), 0, 1, b);
    given(s, bound_by(s, a), 0, -s->side, a);
}

static void bound_and(subject *s, ir_node *a, ir_node *b)
{
    const range_type *type = a->op.type;
    if (ir_is_number(b)) {
        /* `a & mask` is at most a, and at least a minus the bits that the mask clears. */
        num mask = irange_low(b->known), cleared = type->is_signed ? ~mask : type->max - mask;
        if (cleared >= 0) {
            plus(s, begin(s, 1, s->side > 0 ? -cleared : 0), 1, a);
            return;
        }
    }
    if (s->side > 0)
        return;
    given(s, bound_by(s, a), 0, 1, a);
    if (!ir_is_number(b))
        given(s, bound_by(s, b), 0, 1, b);
}

static void bound_or(subject *s, ir_node *a, ir_node *b)
{
    if (s->side < 0) {
        given_both(s, plus(s, bound_by(s, a), 1, b), a, b);
    } else if (s->node->op.code == OP_OR) {
        given(s, bound_by(s, a), 0, 1, b);
        given(s, bound_by(s, b), 0, 1, a);
    }
}

static bool is_exact_product(const subject *s, ir_node *node)
{
    if (!chain_continues(node) || node->op.code != OP_MUL)
        return false;
    range operands[MAX_ARITY];
    query_operands(s->query, node, s->point, operands);
    return linear_takes_operation(node) &&
           (!overflow_yields_value(node->op.overflow) || !op_may_overflow(&node->op, operands));
}

static bool are_equal(const subject *s, ir_node *a, ir_node *b)
{
    linear difference;
    expand_difference(s->query, &difference, a, b, s->point);
    return linear_is_zero(&difference);
}

/* The node is OWN * COMMON and OTHER is ITS * COMMON: they differ by a multiple of COMMON. */
static void bound_by_product(subject *s, ir_node *own, ir_node *common, ir_node *other,
                             ir_node *its)
{
    for (int gap = 1; gap >= 0; gap--) {
        implication *item = plus(s, begin(s, 1, 0), (num)s->side * gap, common);
        linear_add_term(&item->fact, other, -s->side);
        given(s, item, 0, 1, common);
        linear_set(&item->conditions[1], -gap);
        expand_value(s->query, &item->conditions[1], own, s->side, s->point);
        expand_value(s->query, &item->conditions[1], its, -s->side, s->point);
    }
}

static void bound_product(subject *s, const linear *goal)
{
    ir_node *const *own = s->node->operands;
    if (!is_exact_product(s, s->node))
        return;
    for (unsigned t = 0; goal && t < goal->count; t++) {
        ir_node *other = goal->terms[t].name;
        if (goal->terms[t].factor * s->side > 0 || !is_exact_product(s, other))
            continue;
        for (unsigned pair = 0; pair < 4; pair++) {
            unsigned i = pair / 2, k = pair % 2;
            if (are_equal(s, own[i], other->operands[k]))
                bound_by_product(s, own[1 - i], own[i], other, other->operands[1 - k]);
        }
    }
    for (unsigned i = 0; i < 2; i++) {
        range factors = query_at(s->query, own[1 - i], s->point);
        if (range_is_empty(factors))
            continue;
        num factor = s->side > 0 ? irange_low(factors) : irange_high(factors);
        if (factor)
            given(s, plus(s, begin(s, 1, 0), factor, own[i]), 0, 1, own[i]);
    }
}

/* `x / n * n` is `x - x % n`, and so cannot wrap. */
static bool bound_rounded(subject *s, ir_node *quotient, ir_node *divisor)
{
    if (!chain_continues(quotient) || quotient->op.code != OP_DIV ||
        quotient->operands[1] != divisor || quotient->op.type != s->node->op.type ||
        query_may_survive_fault(s->query, quotient, s->point))
        return false;
    ir_node *dividend = quotient->operands[0];
    if (s->side < 0)
        given(s, bound_by(s, dividend), 0, 1, dividend);
    else
        given(s, plus(s, plus(s, begin(s, 1, 1), 1, dividend), -1, divisor), 0, 1, divisor);
    return true;
}

static bool is_nonnegative(const subject *s, ir_node *value)
{
    return irange_hull_or_type(query_at(s->query, value, s->point)).low >= 0;
}

/* The node is COUNT * SIZE.  If `count + k <= n / size`, it is at most `n - k * size`, and so
   cannot wrap. */
static void bound_by_quotient(subject *s, ir_node *count, ir_node *size)
{
    name_list tested;
    if (chain_continues(size) && size->op.code == OP_CONVERT)
        sites_tested_with(size->operands[0], s->point, &tested);
    else
        sites_tested_with(size, s->point, &tested);
    for (unsigned i = 0; i < tested.count; i++) {
        ir_node *quotient = tested.names[i];
        if (!chain_continues(quotient) || quotient->op.code != OP_DIV ||
            !linear_takes_operation(quotient) || quotient->op.type->max > s->node->op.type->max ||
            !are_equal(s, quotient->operands[1], size) || !is_nonnegative(s, size) ||
            query_may_survive_fault(s->query, quotient, s->point))
            continue;
        ir_node *dividend = quotient->operands[0];
        for (int spare = 1; spare >= !is_nonnegative(s, dividend); spare--) {
            implication *item = given(s, plus(s, bound_by(s, dividend), -spare, size), 0, 1, count);
            expand_difference(s->query, &item->conditions[1], quotient, count, s->point);
            linear_add_constant(&item->conditions[1], -spare, 1);
        }
        return;
    }
}

/* The node is DIVIDEND / SIZE.  If `dividend < count * size`, it is below COUNT. */
static void bound_by_multiple(subject *s, ir_node *dividend, ir_node *size)
{
    name_list tested;
    sites_tested_with(size, s->point, &tested);
    for (unsigned i = 0; i < 2 * tested.count; i++) {
        ir_node *product = tested.names[i / 2];
        if (!is_exact_product(s, product) || product->operands[i % 2] != size ||
            !is_nonnegative(s, size))
            continue;
        implication *item = plus(s, begin(s, 1, -1), 1, product->operands[1 - i % 2]);
        expand_difference(s->query, &given(s, item, 0, 1, dividend)->conditions[1], product,
                          dividend, s->point);
        linear_add_constant(&item->conditions[1], -1, 1);
        return;
    }
}

static void bound_operation(subject *s, const linear *goal)
{
    ir_node *node = s->node, *const *operands = node->operands;
    ir_node *a = operands[0], *b = operands[node->arity > 1];
    switch (node->op.code) {
    case OP_MIN:
    case OP_MAX:
        s->list->are_cases = (node->op.code == OP_MIN) == (s->side > 0);
        bound_by(s, a);
        bound_by(s, b);
        break;
    case OP_SELECT:
        s->list->are_cases = true;
        bound_by(s, b);
        bound_by(s, operands[2]);
        break;
    case OP_ABS:
    case OP_ABSU:
        if (node->op.code == OP_ABS && overflow_yields_value(node->op.overflow))
            break;
        s->list->are_cases = s->side < 0;
        bound_by(s, a);
        plus(s, begin(s, 1, 0), -1, a);
        break;
    case OP_DIV:
    case OP_FLOOR_DIV:
    case OP_EXACT_DIV:
    case OP_SHR:
        bound_division(s, a, b);
        if (node->op.code == OP_DIV && s->side < 0)
            bound_by_multiple(s, a, b);
        break;
    case OP_MOD:
        bound_remainder(s, a, b);
        break;
    case OP_AND:
        bound_and(s, a, b);
        break;
    case OP_OR:
    case OP_XOR:
        bound_or(s, a, b);
        break;
    case OP_MUL:
        if (bound_rounded(s, a, b) || bound_rounded(s, b, a))
            break;
        for (unsigned i = 0; i < 2 && s->side < 0; i++)
            bound_by_quotient(s, operands[i], operands[1 - i]);
        bound_product(s, goal);
        break;
    default:
        break;
    }
}

/* Whether NARROW and WIDE are conversions of the same value, and WIDE is unsigned and wider. */
static bool is_low_part(ir_node *narrow, ir_node *wide)
{
    if (!chain_continues(narrow) || narrow->op.code != OP_CONVERT || wide->op.type->is_signed ||
        narrow->op.type->precision >= wide->op.type->precision || !chain_continues(wide) ||
        wide->op.code != OP_CONVERT)
        return false;
    return narrow->operands[0] == wide->operands[0] && ir_is_stable_name(wide->operands[0]) &&
           linear_takes(wide->operands[0]->op.type);
}

/* `int n = v.size()` is at most `v.size()`, although both are conversions of a pointer difference
   about which nothing is known. */
static void bound_by_sibling(subject *s, const linear *goal)
{
    for (unsigned t = 0; goal && t < goal->count; t++) {
        ir_node *other = goal->terms[t].name;
        if (s->side > 0 ? is_low_part(other, s->node) : is_low_part(s->node, other))
            linear_add_term(&begin(s, 1, 0)->fact, other, -s->side);
    }
}

/* A name of the goal that would cancel the node, and that equals it if the INPUTS are equal. */
static ir_node *find_twin(const subject *s, const linear *goal, value_pair *inputs)
{
    for (unsigned t = 0; goal && t < goal->count; t++)
        if (goal->terms[t].factor * s->side < 0 && goal->terms[t].name != s->node &&
            congruent(s->query, s->node, goal->terms[t].name, s->point, inputs))
            return goal->terms[t].name;
    return NULL;
}

static void bound_by_twin(subject *s, ir_node *twin, value_pair inputs)
{
    implication *item = begin(s, 1, 0);
    linear_add_term(&item->fact, twin, -s->side);
    if (inputs.a) {
        expand_difference(s->query, &item->conditions[0], inputs.a, inputs.b, s->point);
        linear_add(&item->conditions[1], &item->conditions[0], -1);
    }
}

bool implied_result_limit(range_query *query, const ir_node *call, const result_bound *bound,
                          ir_point point, linear *limit)
{
    linear_set(limit, bound->gap);
    for (unsigned i = 0; bound->arguments >> i; i++) {
        if (!(bound->arguments >> i & 1))
            continue;
        if (i >= call->arity || !call->operands[i] || !linear_takes(call->operands[i]->op.type))
            return false;
        range passed = query_at(query, call->operands[i], point);
        if (bound->parameter && passed->count && !irange_fits(passed, bound->parameter->type))
            return false;
        expand_value(query, limit, call->operands[i], 1, point);
    }
    return !limit->invalid && linear_takes(call->op.type);
}

static void bound_call(subject *s)
{
    const call_summary *summary = s->node->summary;
    for (unsigned i = 0; summary && i < summary->bound_count; i++) {
        const result_bound *bound = &summary->bounds[i];
        linear limit;
        if (bound->side != s->side ||
            !implied_result_limit(s->query, s->node, bound, s->point, &limit))
            continue;
        implication *item = begin(s, 1, 0);
        linear_add(&item->fact, &limit, -s->side);
        if (bound->only_on_success) {
            linear_set(&item->conditions[0], -least_success(s->node->op.type));
            linear_add_term(&item->conditions[0], s->node, 1);
        }
    }
}

void implied_bounds(range_query *query, ir_node *name, int side, const linear *goal, ir_point point,
                    implication_list *list)
{
    list->count = 0;
    list->are_cases = false;
    subject s;
    s.query = query;
    s.node = name;
    s.side = side;
    s.point = point;
    s.list = list;
    wrapped_form form;
    value_pair inputs;
    ir_node *twin = find_twin(&s, goal, &inputs);
    if (twin && !inputs.a) {
        bound_by_twin(&s, twin, inputs);
        return;
    }
    bound_by_sibling(&s, goal);
    if (ir_definition(name)->kind == IR_CALL)
        bound_call(&s);
    else if (expand_wrapped(query, name, point, &form))
        bound_wrapped(&s, &form);
    else if (chain_continues(name) && linear_takes_operation(name) &&
             !query_may_survive_fault(query, name, point))
        bound_operation(&s, goal);
    if (twin && !list->are_cases)
        bound_by_twin(&s, twin, inputs);
}
