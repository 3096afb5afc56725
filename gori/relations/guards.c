#include "gori/relations/guards.h"

#include "gori/chain.h"
#include "gori/relations/expand.h"
#include "gori/relations/outcome.h"
#include "gori/sites.h"

typedef struct collector {
    range_query *query;
    ir_point point;
    const ir_node *test;
    const guard *found;
} collector;

static void add_guard(collector *c, const linear *difference, int sign, num gap, bool is_nonzero)
{
    guard *fact = arena_alloc(ir_arena(c->point.block->function), sizeof *fact);
    linear_set(&fact->form, -gap);
    linear_add(&fact->form, difference, sign);
    if (fact->form.invalid)
        return;
    if (!is_nonzero)
        linear_reduce(&fact->form);
    fact->is_nonzero = is_nonzero;
    fact->block = c->point.block;
    fact->test = c->test;
    fact->next = c->found;
    c->found = fact;
}

/* The overflow flag of NODE is clear, so the exact result fits. */
static void add_no_overflow(collector *c, const ir_node *node)
{
    const range_type *type = node->operands[2]->op.type;
    if (!linear_takes(type))
        return;
    linear exact;
    linear_set(&exact, 0);
    expand_value(c->query, &exact, node->operands[0], 1, c->point);
    int sign = node->op.code == OP_ADD_OVERFLOWS ? 1 : -1;
    expand_value(c->query, &exact, node->operands[1], sign, c->point);
    add_guard(c, &exact, 1, type->min, false);
    add_guard(c, &exact, -1, -type->max, false);
}

/* Whether TEST compares with zero a value that is zero only for equal operands, and that is not
   their exact difference. */
static bool tests_equality(const ir_node *test)
{
    ir_node *value = test->operands[0];
    const range_type *type = value->op.type;
    return (test->op.code == OP_EQ || test->op.code == OP_NE) &&
           test->operands[1]->known == type->zero && chain_continues(value) &&
           (value->op.code == OP_XOR ||
            (value->op.code == OP_SUB && !expand_step_is_exact(value))) &&
           value->operands[0]->op.type == type && value->operands[1]->op.type == type;
}

static void add_part(collector *c, outcome_part part)
{
    const ir_node *test = part.test;
    opcode code = test->op.code;
    c->test = test;
    if (!part.outcome && (code == OP_ADD_OVERFLOWS || code == OP_SUB_OVERFLOWS) &&
        linear_takes(test->operands[0]->op.type))
        add_no_overflow(c, test);
    difference_bound bounds[2];
    unsigned count = outcome_bounds(part, bounds);
    if (!count)
        return;
    linear difference;
    expand_difference(c->query, &difference, test->operands[0], test->operands[1], c->point);
    for (unsigned i = 0; i < count; i++)
        add_guard(c, &difference, bounds[i].sign, bounds[i].least, bounds[i].is_nonzero);
    if (!tests_equality(test))
        return;
    ir_node *const *compared = test->operands[0]->operands;
    expand_difference(c->query, &difference, compared[0], compared[1], c->point);
    for (unsigned i = 0; i < count; i++)
        add_guard(c, &difference, bounds[i].sign, bounds[i].least, bounds[i].is_nonzero);
}

static const guard *guards_of_test(guard_store *store, map *known, uint64_t key, ir_node *test,
                                   bool outcome)
{
    static const guard none;
    const guard *facts = map_get(known, key);
    if (!facts) {
        collector c = {.query = store->query, .point = ir_before(test)};
        outcome_parts parts;
        outcome_split(store->query, test, outcome, &parts);
        for (unsigned i = 0; i < parts.count; i++)
            add_part(&c, parts.items[i]);
        facts = c.found ? c.found : &none;
        if (store->query->is_settled(store->query) && !map_get(known, key))
            map_add(known, ir_arena(test->block->function), key, (void *)facts);
    }
    return facts == &none ? NULL : facts;
}

const guard *guards_of_edge(guard_store *store, ir_edge *edge)
{
    bool outcome = edge->kind == EDGE_IF_TRUE;
    if (!outcome && edge->kind != EDGE_IF_FALSE)
        return NULL;
    ir_node *branch = ir_read(edge->from)->branch;
    return guards_of_test(store, &store->by_edge, map_pair(outcome, edge->from->id), branch,
                          outcome);
}

void guards_add(const guard *facts, guard_list *list)
{
    for (const guard *fact = facts; fact && list->count < MAX_GUARDS; fact = fact->next) {
        bool skip = fact->form.count < 2;
        for (unsigned i = 0; i < list->count && !skip; i++)
            skip = list->guards[i] == fact;
        if (!skip)
            list->guards[list->count++] = fact;
    }
}

static bool may_relate(const ir_node *test, ir_node *name)
{
    return test && test->kind != IR_SWITCH && chain_relates(test) && chain_of_test_has(test, name);
}

static void list_edge(guard_store *store, ir_edge *edge, ir_node *name, guard_list *list)
{
    if (may_relate(ir_read(edge->from)->branch, name))
        guards_add(guards_of_edge(store, edge), list);
}

static void list_assumptions(guard_store *store, ir_point point, ir_node *name, guard_list *list)
{
    ir_block *block = ir_read(point.block);
    for (ir_node *fact = block->assumptions; fact; fact = fact->next_assumption) {
        if (fact->position >= point.position || !may_relate(fact, name))
            continue;
        uint64_t key = map_pair(fact->position, block->id);
        guards_add(guards_of_test(store, &store->by_assumption, key, fact, true), list);
    }
}

/* The one edge into BLOCK that is no back edge; null if there are several. */
static ir_edge *sole_entry(ir_block *block)
{
    ir_edge *entry = NULL;
    for (unsigned i = 0; i < block->pred_count; i++) {
        ir_edge *edge = &block->preds[i];
        if (ir_is_back_edge(edge))
            continue;
        if (entry)
            return NULL;
        entry = edge;
    }
    return entry;
}

static void list_join(ir_block *block, guard_list *list)
{
    for (unsigned i = 0; i < list->join_count; i++)
        if (list->joins[i] == block)
            return;
    if (list->join_count < MAX_JOINS)
        list->joins[list->join_count++] = block;
}

void guards_gather(guard_store *store, ir_node *name, ir_point point, unsigned reach,
                   guard_list *list)
{
    guards_add(store->given, list);
    store = store->outer ? store->outer : store;
    if (!sites_may_relate(name))
        return;
    ir_edge *edge = ir_point_edge(point);
    if (edge) {
        list_edge(store, edge, name, list);
        point = ir_end(edge->from);
    }
    for (; reach && list->count < MAX_GUARDS; reach--) {
        list_assumptions(store, point, name, list);
        ir_block *block = sites_nearest(name, point.block, RELATING_SITES);
        if (!block)
            return;
        edge = sole_entry(block);
        if (edge)
            list_edge(store, edge, name, list);
        else
            list_join(block, list);
        point = ir_end(edge ? edge->from : block->dominator);
    }
}
