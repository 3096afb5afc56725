#include "gori/relations/reals.h"

#include "gori/chain.h"
#include "gori/relations/outcome.h"
#include "ir/order.h"
#include "range-ops/float-set.h"
#include "range-ops/frange.h"

/* Dominators that are searched for comparisons, the comparisons kept, and the pairs of values that
   one question may look at. */
enum { TEST_REACH = 16, MAX_COMPARISONS = 12, MAX_STEPS = 64, MAX_DEPTH = 8 };

typedef struct comparison {
    ir_node *a, *b;
    relation possible;
} comparison;

/* What is known at one point. */
typedef struct order_search {
    range_query *query;
    ir_point point;
    unsigned *steps_left;
    unsigned depth, count;
    comparison known[MAX_COMPARISONS];
    /* A bit for each comparison that the current chain has used. */
    unsigned used;
    /* Off while a range is being computed, as the values on a back edge may depend on that. */
    bool uses_induction;
} order_search;

static relation order_of(order_search *s, ir_node *a, ir_node *b);

static bool is_open(relation possible)
{
    return (possible & REL_NE) == REL_NE;
}

static bool is_operation(ir_node *value, opcode code)
{
    return chain_continues(value) && value->op.code == code;
}

static bool is_zero(const ir_node *value)
{
    range known = value->known;
    return value->kind == IR_CONSTANT && known->count && !known->maybe_nan &&
           known->real.low == 0 && known->real.high == 0;
}

/* Whether an addition may see VALUE without its rounding.  A load or a PHI may yet be replaced by
   a product. */
static bool may_be_fused(ir_node *value)
{
    if (!value->id || !value->block->function->fuses_products)
        return false;
    ir_kind kind = ir_definition(value)->kind;
    if (kind != IR_OPERATION)
        return kind != IR_PARAMETER && kind != IR_CALL;
    opcode code = value->op.code;
    return code != OP_ADD && code != OP_SUB && code != OP_DIV && code != OP_SQRT;
}

static bool adds_rounded_values(const ir_node *sum)
{
    return !may_be_fused(sum->operands[0]) && !may_be_fused(sum->operands[1]);
}

static void add_comparison(order_search *s, ir_node *a, relation possible, ir_node *b)
{
    if (s->count < MAX_COMPARISONS && ir_is_stable_name(a) && ir_is_stable_name(b))
        s->known[s->count++] = (comparison){a, b, possible};
}

static void add_outcome(order_search *s, ir_node *test, bool outcome)
{
    outcome_parts parts;
    outcome_split(NULL, test, outcome, &parts);
    for (const outcome_part *part = parts.items; part < parts.items + parts.count; part++) {
        relation holds = op_relation(part->test->op.code);
        ir_node *a = part->test->operands[0];
        if (!holds || a->op.type->kind != TYPE_FLOAT)
            continue;
        holds = part->outcome ? holds : REL_ANY & ~holds;
        ir_node *b = part->test->operands[1];
        add_comparison(s, a, holds, b);
        /* Only a strict sign tells the order, as a small difference may be flushed to zero. */
        if ((holds == REL_LT || holds == REL_GT) && is_zero(b) && is_operation(a, OP_SUB) &&
            adds_rounded_values(a))
            add_comparison(s, a->operands[0], holds, a->operands[1]);
    }
}

static void add_edge(order_search *s, const ir_edge *edge)
{
    if (edge->kind == EDGE_IF_TRUE || edge->kind == EDGE_IF_FALSE)
        add_outcome(s, ir_read(edge->from)->branch, edge->kind == EDGE_IF_TRUE);
}

static void begin_search(order_search *s, range_query *query, ir_point point, unsigned *steps_left)
{
    *s = (order_search){query, point, .steps_left = steps_left};
    if (ir_point_edge(point))
        add_edge(s, ir_point_edge(point));
    ir_block *block = ir_point_source(point);
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator)
        if (ir_read(block)->pred_count == 1)
            add_edge(s, block->preds);
}

/* What remains of POSSIBLE after both sides are rounded.  Either may become a NaN. */
static relation weakened(relation possible)
{
    return possible | REL_EQ | REL_UNORDERED;
}

static range narrow_by_order(order_search *s, ir_node *node, range values)
{
    opcode code = node->op.code;
    if ((code != OP_SUB && code != OP_DIV && code != OP_MUL) ||
        (code == OP_SUB && !adds_rounded_values(node)))
        return values;
    ir_node *a = node->operands[0], *b = node->operands[1];
    if (!a->id || !b->id)
        return values;
    relation possible = order_of(s, a, b);
    if (is_open(possible))
        return values;
    float_set of_a = set_of(query_at(s->query, a, s->point));
    float_set of_b = set_of(query_at(s->query, b, s->point));
    bool may_tie = possible & REL_EQ, nan = possible & REL_UNORDERED;
    double low = -INFINITY, high = INFINITY;
    if (code == OP_SUB) {
        low = possible & REL_LT ? -INFINITY : -0.0;
        high = possible & REL_GT ? INFINITY : 0.0;
        nan |= may_tie && set_has_infinity(of_a) && set_has_infinity(of_b);
    } else if (!(possible & REL_NE)) {
        low = code == OP_DIV ? 1 : -0.0;
        high = code == OP_DIV ? 1 : INFINITY;
        nan |= code == OP_DIV;
    } else if (code == OP_DIV && !(possible & REL_GT) && of_a.low >= 0) {
        low = -0.0;
        high = 1;
        nan |= may_tie;
    } else if (code == OP_DIV && !(possible & REL_LT) && of_b.low > 0) {
        low = 1;
        nan |= may_tie;
    } else {
        return values;
    }
    return range_intersect(values, frange_between(values->type, low, high, nan));
}

static range range_of(order_search *s, ir_node *value)
{
    range values = query_at(s->query, value, s->point);
    return chain_continues(value) ? narrow_by_order(s, value, values) : values;
}

/* The order of a and c, from that of a and b and that of b and c, where b is no NaN. */
static relation compose(relation first, relation second)
{
    relation both = first | second, ties = first & second & REL_EQ;
    return is_open(both) ? both | REL_EQ : (both & ~(relation)REL_EQ) | ties;
}

static relation by_comparisons(order_search *s, ir_node *a, ir_node *b)
{
    relation possible = REL_ANY;
    for (unsigned i = 0; i < s->count; i++) {
        const comparison *test = &s->known[i];
        if (s->used >> i & 1 || (test->a != a && test->b != a))
            continue;
        ir_node *middle = test->a == a ? test->b : test->a;
        relation first = test->a == a ? test->possible : relation_swap(test->possible);
        if (middle == b)
            possible &= first;
        if (middle == b || is_open(first) ||
            ((first & REL_UNORDERED) && query_at(s->query, middle, s->point)->maybe_nan))
            continue;
        s->used ^= 1U << i;
        possible &= compose(first, order_of(s, middle, b));
        s->used ^= 1U << i;
    }
    return possible;
}

/* The order of X times FACTOR and Y times FACTOR, or of the quotients. */
static relation scaled(order_search *s, ir_node *x, ir_node *y, ir_node *factor, bool divides)
{
    float_set by = set_of(range_of(s, factor));
    bool keeps = divides ? by.low > 0 : by.low >= 0, turns = divides ? by.high < 0 : by.high <= 0;
    if (!keeps && !turns)
        return REL_ANY;
    return weakened(keeps ? order_of(s, x, y) : order_of(s, y, x));
}

static bool are_equal(order_search *s, ir_node *a, ir_node *b)
{
    return !(order_of(s, a, b) & REL_NE);
}

static bool is_nonnegative(order_search *s, ir_node *value)
{
    return set_of(range_of(s, value)).low >= 0;
}

/* Y's operands are taken in reverse if SWAP is 1. */
static relation of_products(order_search *s, ir_node *const *x, ir_node *const *y, unsigned swap)
{
    for (unsigned i = 0; i < 2; i++)
        if (are_equal(s, x[i], y[i ^ swap]))
            return scaled(s, x[1 - i], y[(1 - i) ^ swap], x[i], false);
    return REL_ANY;
}

/* A and B are results of the same operator, and a NaN operand makes a result a NaN. */
static relation by_same_operator(order_search *s, const ir_node *a, const ir_node *b)
{
    ir_node *const *x = a->operands, *const *y = b->operands;
    const range_type *from = x[0]->op.type;
    if (from != y[0]->op.type || from->kind != TYPE_FLOAT || from->format.excess_precision)
        return REL_ANY;
    switch (a->op.code) {
    case OP_NEGATE:
        return order_of(s, y[0], x[0]);
    case OP_ADD:
    case OP_SUB:
        if (!adds_rounded_values(a) || !adds_rounded_values(b))
            return REL_ANY;
        if (a->op.code == OP_SUB)
            return weakened(order_of(s, x[0], y[0]) | order_of(s, y[1], x[1]));
        return weakened((order_of(s, x[0], y[0]) | order_of(s, x[1], y[1])) &
                        (order_of(s, x[0], y[1]) | order_of(s, x[1], y[0])));
    case OP_MUL:
        return of_products(s, x, y, 0) & of_products(s, x, y, 1);
    case OP_DIV:
        return are_equal(s, x[1], y[1]) ? scaled(s, x[0], y[0], x[1], true) : REL_ANY;
    case OP_SQUARE:
        if (!is_nonnegative(s, x[0]) || !is_nonnegative(s, y[0]))
            return REL_ANY;
        return weakened(order_of(s, x[0], y[0]));
    case OP_CONVERT:
    case OP_SQRT:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND:
        break;
    default:
        return REL_ANY;
    }
    relation possible = order_of(s, x[0], y[0]);
    /* Such an operator tells apart subnormal numbers that a comparison may have found equal. */
    if (op_sees_subnormals(&a->op) && (possible & REL_EQ) &&
        set_has_zero(set_of(range_of(s, x[0]))) && set_has_zero(set_of(range_of(s, y[0]))))
        return REL_ANY;
    return weakened(possible);
}

/* The order of NODE and one of its operands, from the range of the other. */
static relation order_to_operand(order_search *s, ir_node *node, unsigned which)
{
    opcode code = node->op.code;
    float_set own = set_of(range_of(s, node->operands[which]));
    float_set other = set_of(range_of(s, node->operands[1 - which]));
    if (code == OP_SUB && !which)
        other = set_negate(other);
    bool adds = (code == OP_ADD || (code == OP_SUB && !which)) && adds_rounded_values(node);
    bool scales = code == OP_MUL && own.low >= 0;
    bool rises = adds ? other.low >= 0 : scales && other.low >= 1;
    bool falls = adds ? other.high <= 0 : scales && other.high <= 1;
    /* Flushing a subnormal result to zero may take it past the operand, unless the other operand
       moves it by more than that. */
    if (node->op.type->format.may_flush && set_has_zero(own) && !(adds && !set_has_zero(other))) {
        rises &= own.high <= 0;
        falls &= own.low >= 0;
    }
    return weakened((rises ? 0 : REL_LT) | (falls ? 0 : REL_GT));
}

static relation by_selection(order_search *s, const ir_node *choice, ir_node *b)
{
    ir_node *test = choice->operands[0];
    relation all = REL_NONE;
    for (unsigned outcome = 0, count = s->count; outcome < 2; outcome++, s->count = count) {
        if (chain_continues(test) && op_relation(test->op.code))
            add_outcome(s, test, outcome);
        all |= order_of(s, choice->operands[2 - outcome], b);
    }
    return all;
}

static relation by_definition(order_search *s, ir_node *a, ir_node *b)
{
    if (is_operation(a, OP_SELECT))
        return by_selection(s, a, b);
    if (!chain_continues(a) || a->arity != 2)
        return REL_ANY;
    opcode code = a->op.code;
    if (code == OP_FMIN || code == OP_FMAX) {
        relation orders[] = {order_of(s, a->operands[0], b), order_of(s, a->operands[1], b)};
        relation possible = orders[0] | orders[1], beyond = code == OP_FMIN ? REL_GT : REL_LT;
        for (unsigned i = 0; i < 2; i++)
            if (!(orders[i] & beyond) && (a->operands[i] == b || !(orders[i] & REL_UNORDERED)))
                possible = weakened(possible & ~beyond);
        return possible;
    }
    relation possible = REL_ANY;
    for (unsigned i = 0; i < 2 && (code == OP_ADD || code == OP_SUB || code == OP_MUL); i++) {
        relation first = order_to_operand(s, a, i);
        if (first != REL_ANY)
            possible &= compose(first, order_of(s, a->operands[i], b));
    }
    return possible;
}

static bool is_phi(ir_node *value)
{
    return ir_is_stable_name(value) && ir_definition(value)->kind == IR_PHI;
}

/* The orders of A and B on the back edges of JOIN, or on its other edges.  On the back edges, they
   are taken to have stood in one of the orders EARLIER so far. */
static relation on_edges(const order_search *s, ir_node *a, ir_node *b, const ir_block *join,
                         relation earlier)
{
    relation all = REL_NONE;
    for (unsigned i = 0; i < join->pred_count && !is_open(all); i++) {
        const ir_edge *edge = &join->preds[i];
        if (edge->dead || ir_is_back_edge(edge) != (earlier != REL_NONE))
            continue;
        if (!*s->steps_left)
            return REL_ANY;
        order_search before;
        begin_search(&before, s->query, ir_along(edge), s->steps_left);
        before.depth = s->depth;
        before.uses_induction = s->uses_induction;
        for (unsigned k = 0; k < s->count; k++)
            if (ir_is_defined_above(s->known[k].a, join) &&
                ir_is_defined_above(s->known[k].b, join) && !earlier && !ir_heads_loop(join))
                add_comparison(&before, s->known[k].a, s->known[k].possible, s->known[k].b);
        if (earlier)
            add_comparison(&before, a, earlier, b);
        all |= order_of(&before, a->operands[i], b->block == join ? b->operands[i] : b);
    }
    return is_open(all) ? REL_ANY : all;
}

/* Splits at the join that defines A; at a loop header, this is an induction. */
static relation by_join(const order_search *s, ir_node *a, ir_node *b)
{
    const ir_block *join = a->block;
    if (!is_phi(a) || !ir_is_stable_name(b) ||
        !(b->block == join ? is_phi(b) : ir_is_defined_above(b, join)))
        return REL_ANY;
    if (!s->uses_induction && ir_heads_loop(join))
        return REL_ANY;
    for (unsigned i = 0; i < s->count; i++)
        if (s->known[i].a == a && s->known[i].b == b && ir_heads_loop(join))
            return REL_ANY;
    relation entering = on_edges(s, a, b, join, REL_NONE);
    if (entering == REL_ANY || !ir_heads_loop(join))
        return entering;
    for (relation side = REL_LT; side <= REL_GT; side += REL_GT - REL_LT) {
        relation guess = weakened(side);
        if (!(entering & ~guess) && !(on_edges(s, a, b, join, guess) & ~guess))
            return guess;
    }
    return REL_ANY;
}

static relation order_of(order_search *s, ir_node *a, ir_node *b)
{
    relation possible =
        range_order(query_at(s->query, a, s->point), query_at(s->query, b, s->point));
    if (a == b && ir_is_stable_name(a))
        return possible & (REL_EQ | REL_UNORDERED);
    if (!(possible & REL_NE) || !*s->steps_left || s->depth == MAX_DEPTH)
        return possible;
    --*s->steps_left;
    s->depth++;
    possible &= range_order(range_of(s, a), range_of(s, b)) & by_comparisons(s, a, b);
    if (is_open(possible) && chain_continues(a) && is_operation(b, a->op.code))
        possible &= by_same_operator(s, a, b);
    if (is_open(possible))
        possible &= by_join(s, a, b);
    if (is_open(possible) && a->block != b->block)
        possible &= relation_swap(by_join(s, b, a));
    if (is_open(possible))
        possible &= by_definition(s, a, b);
    if (is_open(possible))
        possible &= relation_swap(by_definition(s, b, a));
    if (is_open(possible) && (chain_continues(a) || is_phi(a)))
        possible &= relation_swap(by_comparisons(s, b, a));
    s->depth--;
    return possible;
}

/* Two results are compared as if one rounding mode had made both. */
static bool has_orders(const range_type *type)
{
    return !type->format.excess_precision && !type->format.dynamic_rounding;
}

relation reals_order(range_query *query, ir_node *a, ir_node *b, ir_point point)
{
    if (!has_orders(a->op.type))
        return REL_ANY;
    unsigned steps = MAX_STEPS;
    order_search search;
    begin_search(&search, query, point, &steps);
    search.uses_induction = true;
    return order_of(&search, a, b);
}

range reals_narrow(range_query *query, ir_node *node, ir_point point, range values)
{
    if (!has_orders(node->op.type))
        return values;
    unsigned steps = MAX_STEPS / 4;
    order_search search;
    begin_search(&search, query, point, &steps);
    return search.count ? narrow_by_order(&search, node, values) : values;
}
