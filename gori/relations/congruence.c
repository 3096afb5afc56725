#include "gori/relations/congruence.h"

#include "gori/chain.h"
#include "gori/relations/linear.h"

/* The most pairs of definitions, and of repeated loads, that one comparison looks through. */
enum { MAX_PAIRS = 16 };

typedef struct matching {
    range_query *query;
    ir_point point;
    unsigned pairs_left;
    bool takes_proviso;
    value_pair proviso;
} matching;

/* Looks through copies and repeated loads. */
static ir_node *origin_of(ir_node *value)
{
    for (unsigned i = 0; i < MAX_PAIRS && ir_is_stable_name(value); i++) {
        if (ir_definition(value)->kind == IR_LOAD && value->same_as)
            value = value->same_as;
        else if (value->kind == IR_OPERATION && value->op.code == OP_CONVERT &&
                 value->operands[0]->op.type == value->op.type)
            value = value->operands[0];
        else
            break;
    }
    return value;
}

static bool is_commutative(opcode code)
{
    return code == OP_ADD || code == OP_MUL || code == OP_AND || code == OP_OR || code == OP_XOR ||
           code == OP_MIN || code == OP_MAX;
}

/* Whether NODE's result depends on its operands alone. */
static bool is_function(const matching *m, ir_node *node)
{
    return chain_continues(node) && linear_takes_operation(node) &&
           !query_may_survive_fault(m->query, node, m->point);
}

static bool match(matching *m, ir_node *a, ir_node *b);

/* A square is a product whose second operand is its first. */
static bool match_operands(matching *m, const ir_node *a, const ir_node *b, bool is_swapped)
{
    value_pair before = m->proviso;
    unsigned count = a->arity > b->arity ? a->arity : b->arity;
    for (unsigned i = 0; i < count; i++) {
        if (!match(m, a->operands[i % a->arity], b->operands[(i + is_swapped) % b->arity])) {
            m->proviso = before;
            return false;
        }
    }
    return true;
}

static opcode code_of(const ir_node *node)
{
    return node->op.code == OP_SQUARE ? OP_MUL : node->op.code;
}

static bool match_definitions(matching *m, ir_node *a, ir_node *b)
{
    if (!m->pairs_left || !chain_continues(a) || !chain_continues(b) || code_of(a) != code_of(b) ||
        !is_function(m, a) || !is_function(m, b))
        return false;
    m->pairs_left--;
    return match_operands(m, a, b, false) ||
           (is_commutative(code_of(a)) && match_operands(m, a, b, true));
}

static bool match(matching *m, ir_node *a, ir_node *b)
{
    if (a->op.type != b->op.type || !linear_takes(a->op.type))
        return false;
    a = origin_of(a);
    b = origin_of(b);
    if (!ir_is_stable_name(a) || !ir_is_stable_name(b))
        return ir_is_number(a) && ir_is_number(b) && irange_low(a->known) == irange_low(b->known);
    if (a == b || match_definitions(m, a, b))
        return true;
    if (m->takes_proviso && !m->proviso.a)
        m->proviso = (value_pair){a, b};
    return (m->proviso.a == a && m->proviso.b == b) || (m->proviso.a == b && m->proviso.b == a);
}

bool congruent(range_query *query, ir_node *a, ir_node *b, ir_point point, value_pair *proviso)
{
    matching m = {query, point, MAX_PAIRS, .takes_proviso = proviso};
    if (!match(&m, a, b))
        return false;
    if (proviso)
        *proviso = m.proviso;
    return m.proviso.a != origin_of(a);
}
