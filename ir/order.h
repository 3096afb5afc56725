/* An order of all blocks, for passes that visit the whole function.

   It is a preorder of the dominator tree, with siblings in reverse postorder.  So a block comes
   after all its predecessors, back edges aside; the blocks that it dominates follow it without a
   gap, as its "run"; and every block on a path from its dominator to it lies between the two. */
#ifndef RANGER_ORDER_H
#define RANGER_ORDER_H

#include "ir/ir.h"

/* Reads every block and sets FUNCTION->ordered.  Does nothing the second time. */
void ir_order(ir_function *function);
/* The outermost dominator of BLOCK, itself included, whose order is above ORDER.  BLOCK's own order
   must be.  Takes logarithmic time. */
ir_block *ir_first_dominator_after(ir_block *block, unsigned order);

/* A block dominates itself.  Needs no order. */
static inline bool ir_dominates(const ir_block *above, const ir_block *below)
{
    const ir_function *function = above->function;
    if (function->ordered)
        return above->order <= below->order && below->order <= above->last_dominated;
    return above == below || function->reader->dominates(above, below);
}

/* Whether NAME has its value before BLOCK is entered. */
static inline bool ir_is_defined_above(const ir_node *name, const ir_block *block)
{
    return name->block != block && ir_dominates(name->block, block);
}

/* Whether NODE has been executed on every path to POINT. */
static inline bool ir_has_run(const ir_node *node, ir_point point)
{
    const ir_block *block = ir_point_source(point);
    if (node->block != block)
        return ir_dominates(node->block, block);
    return ir_point_edge(point) || node->position < point.position;
}

/* Whether every path to POINT takes EDGE.  May wrongly say no for an edge into a loop header. */
static inline bool ir_edge_dominates(const ir_edge *edge, ir_point point)
{
    return ir_point_edge(point) == edge ||
           (edge->to->pred_count == 1 && ir_dominates(edge->to, ir_point_source(point)));
}

static inline bool ir_is_back_edge(const ir_edge *edge)
{
    return ir_dominates(edge->to, edge->from);
}

/* Whether BLOCK, which has been read, is the target of a back edge. */
bool ir_heads_loop(const ir_block *block);

#endif
