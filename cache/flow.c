/* The range of a name at a place after its definition.

   A name has a fact at the start of each block where it may have been refined, and nowhere else.
   Its value cannot change inside a loop that does not define it, so these facts ignore back edges.
 */
#include "cache/solver.h"
#include "gori/chain.h"
#include "gori/gori.h"
#include "gori/sites.h"

/* Definitions followed to recompute a name, and assumptions looked at in one block. */
enum { RECOMPUTE_DEPTH = 4, MAX_ASSUMPTIONS = 64 };

static range refined_at(ranger *self, ir_node *name, ir_point point);

static range compute_after_edge(ranger *self, fact *f)
{
    return refined_at(self, f->name, ir_along(&f->block->preds[0]));
}

static range compute_merge(ranger *self, fact *f)
{
    const ir_block *block = f->block;
    range above = refined_at(self, f->name, ir_end(block->dominator)), all = above->type->empty;
    /* Every path from the dominator arrives here, so the branches in between exclude no value. */
    if (self->is_indexed && block->closes_region && f->name->sites && !f->name->sites->is_assumed)
        return above;
    for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++) {
        if (ir_is_back_edge(edge))
            continue;
        /* The edge closes a loop that has several entries. */
        if (self->is_indexed && edge->from->order > block->order)
            return above;
        all = range_union(all, refined_at(self, f->name, ir_along(edge)));
        if (range_within(above, all))
            return above;
    }
    return range_intersect(above, all);
}

static const fact_rule edge_rule = {.compute = compute_after_edge};
static const fact_rule merge_rule = {.compute = compute_merge};
/* Without the block order, an irreducible loop is found only when evaluation meets the same merge
   again, so each merge must be able to head a cycle. */
static const fact_rule unordered_merge_rule = {.compute = compute_merge, .is_join = true};

static fact *fact_at_start(ranger *self, ir_node *name, ir_block *block)
{
    uint64_t key = map_pair(name->id, block->id);
    fact *f = map_get(&self->flow, key);
    if (f)
        return f;
    f = arena_alloc(ir_arena(self->function), sizeof *f);
    *f = (fact){.unknown = ir_known(name), .name = name, .block = block, .rule = &edge_rule};
    if (block->pred_count > 1)
        f->rule = self->is_indexed ? &merge_rule : &unordered_merge_rule;
    map_add(&self->flow, ir_arena(self->function), key, f);
    self->unindexed_steps++;
    return f;
}

static range at_start(ranger *self, ir_node *name, ir_block *block)
{
    if (name->state && name->state->last_block == block)
        return name->state->at_last_block;
    ir_block *nearest = sites_nearest(name, block, ALL_SITES);
    if (!nearest)
        return define_value(self, name);
    fact *f = fact_at_start(self, name, nearest);
    range values = solver_value(self, f);
    if (f->state == FACT_FINAL && !self->tightenings) {
        state_of(self, name)->last_block = block;
        name->state->at_last_block = f->value;
    }
    return values;
}

static range along_edge(ranger *self, ir_node *name, ir_edge *edge)
{
    if (edge->dead)
        return name->op.type->empty;
    range before = refined_at(self, name, ir_end(edge->from));
    range after = gori_on_edge(&self->query, edge, name, before);
    if (self->lowest_level != NO_LEVEL && edge->from->branch &&
        chain_of_test_has(edge->from->branch, name))
        solver_note_test(self, edge->from->branch);
    if (after != before && name->state && name->state->steps)
        return residue_snap(after, name->state->steps);
    return after;
}

/* NAME's range by the tests on the paths to POINT, without recomputing it from its operands. */
static range refined_at(ranger *self, ir_node *name, ir_point point)
{
    ir_edge *edge = ir_point_edge(point);
    if (self->is_indexed && !name->sites)
        return edge && edge->dead ? name->op.type->empty : define_value(self, name);
    if (edge)
        return along_edge(self, name, edge);
    range values = at_start(self, name, point.block);
    ir_node *fact = ir_read(point.block)->assumptions;
    /* Applying an assumption queries its operands.  Those queries must not apply this block's
       assumptions all over again. */
    const ir_block *outer = self->assuming_in;
    if (!fact || outer == point.block)
        return values;
    self->assuming_in = point.block;
    for (unsigned i = 0; fact && i < MAX_ASSUMPTIONS; i++, fact = fact->next_assumption)
        if (fact->position < point.position)
            values = gori_assuming(&self->query, fact, name, values);
    self->assuming_in = outer;
    return values;
}

static bool may_recompute(const ranger *self, const ir_node *name, ir_point point)
{
    bool has_moved = point.block != name->block || ir_point_edge(point);
    return name->kind == IR_OPERATION && has_moved &&
           (!self->is_indexed || sites_follow_inputs(name));
}

/* Recomputes a name at POINT, as a test after its definition may have narrowed its operands. */
static range recomputed_at(ranger *self, ir_node *value, ir_point point, unsigned depth)
{
    if (!ir_is_stable_name(value)) {
        const ir_edge *edge = ir_point_edge(point);
        return edge && edge->dead ? value->op.type->empty : ir_known(ir_definition(value));
    }
    range values = refined_at(self, value, point);
    if (self->hooks)
        values = self->hooks->narrow_at(self, value, point, values);
    if (!depth || !may_recompute(self, value, point) || range_is_decided(values))
        return values;
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < value->arity; i++)
        operands[i] = recomputed_at(self, value->operands[i], point, depth - 1);
    return range_intersect(values, define_fold(value, operands));
}

range flow_at(ranger *self, ir_node *value, ir_point point)
{
    name_state *state = value->state;
    if (!value->id || (self->is_indexed && !value->sites && !sites_follow_inputs(value)))
        return recomputed_at(self, value, point, 0);
    const ir_edge *edge = ir_point_edge(point);
    if (state && state->last_point.block == point.block &&
        state->last_point.position == point.position && !(edge && edge->dead))
        return state->at_last_point;

    unsigned outer_level = solver_begin_probe(self);
    range values = recomputed_at(self, value, point, RECOMPUTE_DEPTH);
    if (solver_end_probe(self, outer_level) && !self->tightenings) {
        state = state_of(self, value);
        state->last_point = point;
        state->at_last_point = values;
    }
    return values;
}
