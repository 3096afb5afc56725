#include "gori/cases.h"

#include "gori/chain.h"
#include "gori/sites.h"

/* PHIs looked at in a join, sites passed in the search for one, and joins crossed in a row. */
enum { MAX_PHIS = 16, JOIN_REACH = 6, MAX_CROSSINGS = 5 };

static constraint *find_constraint(situation *self, const ir_node *name)
{
    for (unsigned i = 0; i < self->count; i++)
        if (self->constraints[i].name == name)
            return &self->constraints[i];
    return NULL;
}

static range constrained_at(range_query *query, ir_node *value, ir_point point)
{
    situation *self = (situation *)query;
    const constraint *known = find_constraint(self, value);
    range values = query_at(self->base, value, point);
    return known ? range_intersect(values, known->values) : values;
}

void situation_begin(situation *self, range_query *base, ir_point point)
{
    self->query = (range_query){.at = constrained_at,
                                .is_settled = query_is_never_settled,
                                .takes_guesses = base->takes_guesses,
                                .is_path = base->is_path};
    self->base = base;
    self->point = point;
    self->count = 0;
}

bool situation_constrain(situation *self, ir_node *value, range values)
{
    range old = query_at(&self->query, value, self->point);
    range narrowed = range_intersect(old, values);
    if (range_is_empty(narrowed))
        return false;
    if (narrowed == old || !ir_is_stable_name(value))
        return true;
    constraint *known = find_constraint(self, value);
    if (!known && self->count < MAX_CONSTRAINTS)
        known = &self->constraints[self->count++];
    if (known)
        *known = (constraint){.name = value, .values = narrowed};
    return true;
}

static bool may_be_constrained(situation *self, const ir_node *name)
{
    return !name->block->function->ordered || sites_end(name) || find_constraint(self, name);
}

/* The names in the condition that chose between the join's edges may have been tested again since.
   Carries their later ranges back too. */
static bool carry_retested(situation *self, ir_block *join, situation *before)
{
    const ir_node *test = ir_read(join->dominator)->branch;
    if (!test)
        return true;
    name_list chain;
    chain_of_test(test, &chain);
    for (unsigned i = 0; i < chain.count; i++) {
        ir_node *name = chain.names[i];
        bool is_retested = !join->function->ordered || sites_end(name) > join->order;
        if (is_retested && !find_constraint(self, name) &&
            !situation_constrain(before, name, query_at(self->base, name, self->point)))
            return false;
    }
    return true;
}

bool situation_cross(situation *self, ir_edge *edge, situation *before)
{
    ir_block *join = edge->to;
    situation_begin(before, self->base, ir_along(edge));
    if (edge->dead)
        return false;
    ir_node *phi = join->first;
    for (unsigned i = 0; i < MAX_PHIS && phi && phi->kind == IR_PHI; i++, phi = phi->next)
        if (ir_is_stable_name(phi) && may_be_constrained(self, phi) &&
            !situation_constrain(before, phi->operands[ir_pred_index(edge)],
                                 query_at(&self->query, phi, self->point)))
            return false;
    for (unsigned i = 0; i < self->count; i++) {
        const constraint *known = &self->constraints[i];
        if (ir_is_defined_above(known->name, join) &&
            !situation_constrain(before, known->name, known->values))
            return false;
    }
    return carry_retested(self, join, before);
}

/* The nearest block above BLOCK, or BLOCK itself, whose edges may bring NAME different values. */
static ir_block *nearest_join(ir_node *name, ir_block *block)
{
    for (unsigned reach = JOIN_REACH; reach; reach--) {
        block = sites_nearest(name, block, ALL_SITES);
        if (!block)
            break;
        if (block->pred_count > 1 && !ir_heads_loop(block))
            return block;
        block = block->dominator;
    }
    return ir_definition(name)->kind == IR_PHI ? name->block : NULL;
}

/* A loop header that is being crossed.  SELF is to be shown impossible in every iteration, by
   induction. */
typedef struct crossing {
    situation *self;
    const ir_block *join;
    const struct crossing *outer;
} crossing;

bool situation_is_within(situation *self, const situation *other)
{
    for (unsigned i = 0; i < other->count; i++) {
        const constraint *known = &other->constraints[i];
        if (!range_within(query_at(&self->query, known->name, self->point), known->values))
            return false;
    }
    return true;
}

void situation_rewind(situation *self, ir_block *header, situation *at_start)
{
    situation_begin(at_start, self->base, ir_start(header));
    ir_node *phi = header->first;
    for (unsigned i = 0; i < MAX_PHIS && phi && phi->kind == IR_PHI; i++, phi = phi->next)
        if (may_be_constrained(self, phi))
            situation_constrain(at_start, phi, query_at(&self->query, phi, self->point));
    for (unsigned i = 0; i < self->count; i++)
        if (ir_is_defined_above(self->constraints[i].name, header))
            situation_constrain(at_start, self->constraints[i].name, self->constraints[i].values);
}

static bool refute(situation *self, const crossing *loops, unsigned *steps, unsigned depth)
{
    ir_block *join = NULL;
    for (unsigned i = 0; i < self->count; i++) {
        ir_block *nearest = nearest_join(self->constraints[i].name, ir_point_source(self->point));
        if (nearest && (!join || ir_dominates(join, nearest)))
            join = nearest;
    }
    if (!join)
        return false;
    /* What arises only if it arose in an earlier iteration cannot arise for a first time. */
    for (const crossing *earlier = loops; earlier; earlier = earlier->outer)
        if (earlier->join == join)
            return situation_is_within(self, earlier->self);
    if (!depth || join->pred_count > *steps)
        return false;

    situation at_start;
    crossing this_loop = {.self = &at_start, .join = join, .outer = loops};
    if (ir_heads_loop(join)) {
        situation_rewind(self, join, &at_start);
        /* The solver has already found the range of a single variable in a loop. */
        if (at_start.count < 2)
            return false;
        self = &at_start;
        loops = &this_loop;
    }
    *steps -= join->pred_count;
    for (unsigned i = 0; i < join->pred_count; i++) {
        situation before;
        if (situation_cross(self, &join->preds[i], &before) &&
            !refute(&before, loops, steps, depth - 1))
            return false;
    }
    return true;
}

bool cases_refute(range_query *query, ir_edge *edge, unsigned *steps)
{
    const ir_node *branch = edge->from->branch;
    name_list chain;
    chain_of_test(branch, &chain);
    bool has_join = false;
    for (unsigned i = 0; i < chain.count && !has_join; i++)
        has_join = nearest_join(chain.names[i], edge->from);
    if (!has_join)
        return false;
    situation start;
    situation_begin(&start, query, ir_before(branch));
    for (unsigned i = 0; i < chain.count && *steps; i++, --*steps)
        if (!situation_constrain(&start, chain.names[i],
                                 query_at(query, chain.names[i], ir_along(edge))))
            return true;
    return refute(&start, NULL, steps, MAX_CROSSINGS);
}

bool situation_after_tests(situation *self, range_query *query, ir_point point)
{
    enum { TEST_REACH = 8 };
    situation_begin(self, query, point);
    const ir_block *block = ir_read(ir_point_source(point))->dominator;
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator) {
        const ir_node *test = ir_read((ir_block *)block)->branch;
        name_list chain = {0};
        if (test)
            chain_of_test(test, &chain);
        for (unsigned n = 0; n < chain.count && self->count + 2 < MAX_CONSTRAINTS; n++) {
            ir_node *name = chain.names[n];
            range values = query_at(query, name, point);
            if (range_is_empty(values))
                return false;
            if (values != query_at(query, name, ir_after(name)) && !find_constraint(self, name))
                self->constraints[self->count++] = (constraint){name, values};
        }
    }
    return true;
}

bool cases_exclude(range_query *query, ir_node *value, range values, ir_point point, unsigned steps)
{
    /* A join says nothing about a value that is computed after it, so solve for the operand. */
    for (unsigned i = 0; i < CHAIN_DEPTH && chain_continues(value); i++) {
        if (value->arity > 2 || (value->arity == 2 && value->operands[1]->kind != IR_CONSTANT))
            break;
        range operands[MAX_ARITY];
        query_operands(query, value, point, operands);
        if (ir_may_survive_fault(value, operands))
            break;
        values = op_solve(&value->op, 0, values, operands);
        value = value->operands[0];
    }
    situation start;
    return !situation_after_tests(&start, query, point) ||
           !situation_constrain(&start, value, values) ||
           refute(&start, NULL, &steps, MAX_CROSSINGS);
}

bool cases_allow_edge(range_query *query, ir_edge *edge, ir_point point)
{
    situation start, before;
    return situation_after_tests(&start, query, point) && situation_cross(&start, edge, &before);
}
