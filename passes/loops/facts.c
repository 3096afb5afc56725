/* The conditions of the branches that dominate a point, as polynomials. */
#include "ir/order.h"
#include "passes/loops/scope.h"

enum { MAX_EXPANSIONS = 16 };

const ir_check *check_at(const loop_pass *owner, const ir_node *node)
{
    return node ? map_get(&owner->checks, node_key(node)) : NULL;
}

static bool is_counted(version_scope *scope, const ir_edge *edge)
{
    const exit_list *exits = exits_of(scope, loop_of(scope->owner, edge->from));
    for (unsigned i = 0; i < exits->count; i++)
        if (exits->items[i].staying == edge && exits->items[i].kind == EXIT_COMPUTABLE)
            return true;
    return false;
}

static const loop_fact *add_edge(version_scope *scope, const ir_edge *edge,
                                 const loop_fact *earlier)
{
    if ((edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE) || is_counted(scope, edge))
        return earlier;
    ir_node *branch = ir_read(edge->from)->branch;
    requirement_list list;
    requirements_of_outcome(branch, edge->kind == EDGE_IF_TRUE, &list);
    for (const requirement *item = list.items; item < list.items + list.count; item++) {
        bool is_nonzero = item->kind == REQUIRE_NONZERO;
        const poly *form = is_nonzero || item->kind == REQUIRE_NONNEGATIVE
                               ? form_of_linear(scope, &item->form)
                               : NULL;
        if (!form_latest(form))
            continue;
        loop_fact *known = ARENA_NEW(scope->memory, loop_fact, 1);
        *known = (loop_fact){form, is_nonzero, check_at(scope->owner, branch), earlier};
        earlier = known;
    }
    return earlier;
}

/* The recursion is as deep as the scope has blocks, which are few. */
static const loop_fact *facts_in(version_scope *scope, ir_block *block)
{
    if (block == scope->loop->header || !loop_has(scope->owner, scope->loop, block))
        return NULL;
    const loop_fact **kept = map_get(&scope->facts, block->id);
    if (!kept) {
        kept = ARENA_NEW(scope->memory, const loop_fact *, 1);
        *kept = facts_in(scope, ir_read(block)->dominator);
        if (block->pred_count == 1)
            *kept = add_edge(scope, block->preds, *kept);
        map_add(&scope->facts, scope->memory, block->id, (void *)kept);
    }
    return *kept;
}

const loop_fact *facts_at(version_scope *scope, ir_point point)
{
    const loop_fact *known = facts_in(scope, ir_point_source(point));
    const ir_edge *edge = ir_point_edge(point);
    return edge && loop_has(scope->owner, scope->loop, edge->from) ? add_edge(scope, edge, known)
                                                                   : known;
}

const poly *fact_about(version_scope *scope, const loop_fact *known, const variable *v)
{
    const poly *form = known->form;
    for (unsigned i = 0; i < MAX_EXPANSIONS; i++) {
        variable *latest = form_latest(form);
        if (!latest || !variable_is_later(latest, v))
            break;
        const poly *rest, *factor = poly_split(form, latest, &rest);
        if (!definition_of(scope, latest)) {
            /* A test that compares two PHIs of one block bounds each by the other. */
            bool are_peers = latest->anchor_rank == v->anchor_rank && v->name &&
                             v->name->kind == IR_PHI && latest->name->kind == IR_PHI;
            return are_peers && poly_has(form, v) ? form : NULL;
        }
        /* Only one direction of wrapping matters.  The other makes the form smaller than its
           expansion, so the fact holds of the expansion too. */
        if (poly_is_number(factor) && !known->is_nonzero
                ? !definition_stays_within(scope, latest, factor->constant > 0 ? -1 : 1)
                : !definition_is_exact(scope, latest))
            return NULL;
        form = poly_substitute(form, latest, latest->definition.form);
    }
    const variable *latest = form_latest(form);
    return poly_has(form, v) && latest->anchor_rank <= v->anchor_rank ? form : NULL;
}
