/* Values that one choice ties together, such as a width and a height that each case of a switch
   sets.  GCC may have turned the switch into loads from tables with one index.

   An edge is impossible if, in each case, its condition or one above it comes out the other way. */
#include "cache/engine.h"
#include "gori/chain.h"
#include "gori/gori.h"
#include "ir/order.h"

/* The edges of a join or values of an index, and the PHIs of a join. */
enum { MAX_CASES = 16, MAX_PHIS = 6 };
/* The conditions that are tried in each case, and the dominators that are searched for them. */
enum { MAX_TESTS = 4, TEST_REACH = 10 };
/* The operations that are evaluated in all cases together. */
enum { MAX_EVALUATIONS = 1000 };

typedef struct tie_search {
    ranger *engine;
    /* The edge to refute comes first, and then those that dominate it. */
    ir_edge *tests[MAX_TESTS];
    unsigned test_count, evaluations_left;
} tie_search;

/* One case.  Its query computes each value again, from the names that the case has narrowed. */
typedef struct tie_case {
    range_query query;
    tie_search *search;
    situation known;
    unsigned depth;
} tie_case;

/* The index of a load from a constant table; or null. */
static ir_node *table_index(const ranger *self, ir_node *load, ir_place *place)
{
    if (!ir_is_stable_name(load) || ir_definition(load)->kind != IR_LOAD ||
        load->operand_count != 1 || !self->function->memory ||
        !self->function->memory->place_of(load, place))
        return NULL;
    return place->kind == OBJECT_CONSTANT && place->has_contents && place->offset.count == 1
               ? place->offset.addends[0].value
               : NULL;
}

static range case_at(range_query *query, ir_node *value, ir_point point);

static range computed_again(tie_case *self, ir_node *value)
{
    ir_point point = self->known.point;
    ir_place place;
    ir_node *index = table_index(self->search->engine, value, &place);
    if (index) {
        range indices = case_at(&self->query, index, point);
        return table_values_at(self->search->engine, value, &place, &indices);
    }
    if (value->kind != IR_OPERATION)
        return value->op.type->varying;
    range operands[MAX_ARITY];
    query_operands(&self->query, value, point, operands);
    return define_fold(value, operands);
}

/* Every name that is asked about is defined at the case's own point, where the most is known. */
static range case_at(range_query *query, ir_node *value, ir_point point)
{
    (void)point;
    tie_case *self = (tie_case *)query;
    range values = query_at(&self->known.query, value, self->known.point);
    if (!ir_is_stable_name(value) || range_is_empty(values) || self->depth == CHAIN_DEPTH ||
        !self->search->evaluations_left)
        return values;
    self->search->evaluations_left--;
    self->depth++;
    values = range_intersect(values, computed_again(self, value));
    self->depth--;
    return values;
}

static void begin_case(tie_case *self, tie_search *search, ir_point point)
{
    self->query = (range_query){.at = case_at, .is_settled = query_is_never_settled};
    self->search = search;
    self->depth = 0;
    situation_begin(&self->known, &search->engine->query, point);
}

static ir_point point_of(const tie_search *search)
{
    return ir_before(search->tests[0]->from->branch);
}

/* Follows the conditions from the outermost in. */
static bool is_impossible(tie_case *self)
{
    for (unsigned i = self->search->test_count; i--;) {
        ir_edge *edge = self->search->tests[i];
        const ir_node *branch = edge->from->branch;
        range operands[MAX_ARITY];
        query_operands(&self->query, branch, self->known.point, operands);
        if (!irange_contains(define_fold(branch, operands), edge->kind == EDGE_IF_TRUE))
            return true;
        name_list chain = {0};
        if (i)
            chain_of_test(branch, &chain);
        for (ir_node **name = chain.names; name < chain.names + chain.count; name++) {
            range before = case_at(&self->query, *name, self->known.point);
            range after = gori_on_edge(&self->query, edge, *name, before);
            if (after != before && !situation_constrain(&self->known, *name, after))
                return true;
        }
    }
    return false;
}

/* The name that VALUE is looked up by, before any conversion or constant offset; or null. */
static ir_node *selector_of(const ranger *self, ir_node *value)
{
    ir_place place;
    ir_node *index = table_index(self, value, &place);
    for (unsigned i = 0; index && i < CHAIN_DEPTH && chain_continues(index); i++) {
        opcode code = index->op.code;
        if ((code != OP_CONVERT && (code != OP_ADD || !ir_is_number(index->operands[1]))) ||
            index->operands[0]->op.type->kind != TYPE_INTEGER)
            break;
        index = index->operands[0];
    }
    return index && ir_is_stable_name(index) && linear_takes(index->op.type) ? index : NULL;
}

/* Whether the case is impossible in which SELECTOR, unless it is null, is in VALUES, and EDGE's
   target, unless EDGE is null, was last entered by it. */
static bool refute_case(tie_search *search, ir_edge *edge, ir_node *selector, range values)
{
    tie_case here, before;
    begin_case(&here, search, point_of(search));
    if (selector && (!edge || ir_is_defined_above(selector, edge->to)) &&
        !situation_constrain(&here.known, selector, values))
        return true;
    if (!edge)
        return is_impossible(&here);
    begin_case(&before, search, ir_along(edge));
    if (selector && !situation_constrain(&before.known, selector, values))
        return true;
    ir_node *phi = edge->to->first;
    for (unsigned i = 0; i < MAX_PHIS && phi && phi->kind == IR_PHI; i++, phi = phi->next)
        if (!situation_constrain(
                &here.known, phi,
                query_at(&before.query, phi->operands[ir_pred_index(edge)], ir_along(edge))))
            return true;
    return is_impossible(&here);
}

static bool refute_each_value(tie_search *search, ir_edge *edge, ir_node *selector)
{
    ir_point point = edge ? ir_along(edge) : point_of(search);
    if (!selector || !ir_has_run(ir_definition(selector), point))
        return refute_case(search, edge, NULL, NULL);
    range values = flow_at(search->engine, selector, point);
    num count = 0;
    for (const interval *part = values->parts; part < values->parts + values->count; part++)
        count += part->high - part->low + 1;
    if (count > MAX_CASES)
        return edge && refute_case(search, edge, selector, values);
    for (const interval *part = values->parts; part < values->parts + values->count; part++)
        for (num value = part->low; value <= part->high; value++)
            if (!refute_case(search, edge, selector, irange_constant(values->type, value)))
                return false;
    return true;
}

static bool has_only_numbers(const ir_node *phi)
{
    for (unsigned i = 0; i < phi->arity; i++)
        if (!ir_is_number(phi->operands[i]))
            return false;
    return true;
}

/* Whether JOIN picks several constants, or entries of a table.  Sets *SELECTOR for a table. */
static bool picks_constants(const ranger *self, const ir_block *join, ir_node **selector)
{
    if (join->pred_count > MAX_CASES || ir_heads_loop(join))
        return false;
    unsigned constants = 0;
    const ir_node *phi = join->first;
    for (unsigned i = 0; i < MAX_PHIS && phi && phi->kind == IR_PHI; i++, phi = phi->next) {
        constants += has_only_numbers(phi);
        for (unsigned k = 0; k < phi->arity && !*selector; k++)
            *selector = selector_of(self, phi->operands[k]);
    }
    return *selector || constants > 1;
}

static void list_tests(tie_search *search, ir_edge *edge)
{
    search->tests[search->test_count++] = edge;
    ir_block *block = edge->from;
    for (unsigned i = 0; block && i < TEST_REACH && search->test_count < MAX_TESTS;
         i++, block = block->dominator) {
        ir_edge *entry = ir_read(block)->preds;
        if (block->pred_count == 1 &&
            (entry->kind == EDGE_IF_TRUE || entry->kind == EDGE_IF_FALSE) &&
            ir_read(entry->from)->branch)
            search->tests[search->test_count++] = entry;
    }
}

bool ties_refute(ranger *self, ir_edge *edge, const name_list *chain)
{
    const ir_block *join = NULL;
    ir_node *selector = NULL;
    for (unsigned i = 0; i < chain->count && !join && !selector; i++) {
        ir_node *name = ir_definition(chain->names[i]);
        if (name->kind == IR_PHI && picks_constants(self, name->block, &selector))
            join = name->block;
        else if (name->kind == IR_LOAD)
            selector = selector_of(self, name);
    }
    if (!join && !selector)
        return false;
    tie_search search = {self, .evaluations_left = MAX_EVALUATIONS};
    list_tests(&search, edge);
    if (!join)
        return refute_each_value(&search, NULL, selector);
    for (ir_edge *entry = join->preds; entry < join->preds + join->pred_count; entry++)
        if (!entry->dead && !refute_each_value(&search, entry, selector))
            return false;
    return true;
}
