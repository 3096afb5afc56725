/* How this layer asks the ranger above it for ranges. */
#ifndef RANGER_QUERY_H
#define RANGER_QUERY_H

#include "ir/ir.h"

typedef struct range_query {
    range (*at)(struct range_query *query, ir_node *value, ir_point point);
    /* Whether every answer so far is final, so that what follows from them may be kept. */
    bool (*is_settled)(const struct range_query *query);
    /* May be null.  Sets CALL->summary, as a query about its result would. */
    void (*look_into)(struct range_query *query, ir_node *call);
    /* Null if relations are not to be asked for. */
    struct guard_store *guards;
    /* Whether operations marked IR_GUESSED_EXACT count as exact. */
    bool takes_guesses;
    /* Whether the names are those of a path (cache/path.h).  The answers then ignore the point, and
       the conditions above it may be about other executions of the same names. */
    bool is_path;
    /* If set, the answers hold only when this edge's target was last entered by it. */
    const ir_edge *taken;
} range_query;

/* The IS_SETTLED of a query whose answers hold only in one case or on one path. */
static inline bool query_is_never_settled(const range_query *query)
{
    (void)query;
    return false;
}

/* The IS_SETTLED of a query that goes through the ranger's public functions. */
static inline bool query_is_always_settled(const range_query *query)
{
    (void)query;
    return true;
}

static inline range query_at(range_query *query, ir_node *value, ir_point point)
{
    return value->kind == IR_CONSTANT ? value->known : query->at(query, value, point);
}

static inline void query_operands(range_query *query, const ir_node *node, ir_point point,
                                  range *operands)
{
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = query_at(query, node->operands[i], point);
}

static inline bool query_may_survive_fault(range_query *query, const ir_node *node, ir_point point)
{
    if (!ir_survives_fault_in(node))
        return false;
    range operands[MAX_ARITY];
    query_operands(query, node, point, operands);
    return ir_may_fault(node, operands);
}

#endif
