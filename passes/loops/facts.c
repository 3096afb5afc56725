/* What the tests on the way to a point say, as polynomials. */
#include "ir/order.h"
#include "passes/loops/region.h"

enum { MAX_OPENINGS = 16 };

const ir_check *check_at(const loop_pass *owner, const ir_node *node)
{
    return node ? map_get(&owner->checks, node_key(node)) : NULL;
}

static bool is_counted(region *r, const ir_edge *edge)
{
    const exit_list *exits = exits_of(r, loop_of(r->owner, edge->from));
    for (unsigned i = 0; i < exits->count; i++)
        if (exits->items[i].staying == edge && exits->items[i].kind == EXIT_COMPUTABLE)
            return true;
    return false;
}

static const fact *add_edge(region *r, const ir_edge *edge, const fact *earlier)
{
    if ((edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE) || is_counted(r, edge))
        return earlier;
    ir_node *branch = ir_read(edge->from)->branch;
    requirement_list list;
    requirements_of_outcome(branch, edge->kind == EDGE_IF_TRUE, &list);
    for (const requirement *item = list.items; item < list.items + list.count; item++) {
        bool is_nonzero = item->kind == REQUIRE_NONZERO;
        const poly *form =
            is_nonzero || item->kind == REQUIRE_NONNEGATIVE ? form_of_linear(r, &item->form) : NULL;
        if (!form_latest(form))
            continue;
        fact *known = ARENA_NEW(r->memory, fact, 1);
        *known = (fact){form, is_nonzero, check_at(r->owner, branch), earlier};
        earlier = known;
    }
    return earlier;
}

/* The recursion is as deep as the region has blocks, which are few. */
static const fact *facts_in(region *r, ir_block *block)
{
    if (block == r->loop->header || !loop_has(r->owner, r->loop, block))
        return NULL;
    const fact **kept = map_get(&r->facts, block->id);
    if (!kept) {
        kept = ARENA_NEW(r->memory, const fact *, 1);
        *kept = facts_in(r, ir_read(block)->dominator);
        if (block->pred_count == 1)
            *kept = add_edge(r, block->preds, *kept);
        map_add(&r->facts, r->memory, block->id, (void *)kept);
    }
    return *kept;
}

const fact *facts_at(region *r, ir_point point)
{
    const fact *known = facts_in(r, ir_point_source(point));
    const ir_edge *edge = ir_point_edge(point);
    return edge && loop_has(r->owner, r->loop, edge->from) ? add_edge(r, edge, known) : known;
}

const poly *fact_about(region *r, const fact *known, const variable *v)
{
    const poly *form = known->form;
    for (unsigned i = 0; i < MAX_OPENINGS; i++) {
        variable *latest = form_latest(form);
        if (!latest || !variable_is_later(latest, v))
            break;
        const poly *rest, *factor = poly_split(form, latest, &rest);
        if (!definition_of(r, latest)) {
            /* Counters of one loop bound each other. */
            bool are_peers = latest->anchor == v->anchor && v->name && v->name->kind == IR_PHI &&
                             latest->name->kind == IR_PHI;
            return are_peers && poly_has(form, v) ? form : NULL;
        }
        /* A value that has wrapped upwards only makes the fact weaker than its definition says. */
        if (poly_is_number(factor) && !known->is_nonzero
                ? !definition_stays_within(r, latest, factor->constant > 0 ? -1 : 1)
                : !definition_is_exact(r, latest))
            return NULL;
        form = poly_substitute(form, latest, latest->definition.form);
    }
    const variable *latest = form_latest(form);
    return poly_has(form, v) && latest->anchor <= v->anchor ? form : NULL;
}
