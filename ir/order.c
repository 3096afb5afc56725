#include "ir/order.h"

#include <limits.h>

typedef struct visit {
    ir_block *block;
    unsigned next_succ;
} visit;

/* Returns the number of blocks.  Leaves in LAST_DOMINATED how many blocks each dominates. */
static unsigned list_in_postorder(ir_function *function, ir_block **postorder)
{
    visit *stack = arena_alloc(ir_arena(function), function->block_limit * sizeof *stack);
    unsigned count = 0, height = 0;
    stack[height++] = (visit){.block = ir_read(function->entry)};
    function->entry->last_dominated = 1;
    while (height) {
        visit *top = &stack[height - 1];
        ir_block *block = top->block;
        if (top->next_succ == block->succ_count) {
            postorder[count++] = block;
            if (block->dominator)
                block->dominator->last_dominated += block->last_dominated;
            height--;
            continue;
        }
        /* Last edge first, so that the order tends to follow the source. */
        ir_block *target = ir_succ(block, block->succ_count - ++top->next_succ)->to;
        if (!target->last_dominated) {
            target->last_dominated = 1;
            stack[height++] = (visit){.block = target};
        }
    }
    return count;
}

/* A jump pointer up the dominator tree.  The jumps' lengths form skew-binary numbers: two equal
   jumps in a row merge into one. */
static ir_block *far_link(ir_block *parent)
{
    ir_block *far = parent->far_dominator;
    bool equal = parent->depth - far->depth == far->depth - far->far_dominator->depth;
    return equal ? far->far_dominator : parent;
}

static bool has_back_edge(const ir_block *block)
{
    for (unsigned i = 0; i < block->pred_count; i++)
        if (ir_is_back_edge(&block->preds[i]))
            return true;
    return false;
}

static void find_cycles_into(ir_block *block)
{
    for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++) {
        if (edge->from->order < block->order)
            continue;
        if (ir_is_back_edge(edge))
            block->heads_loop = true;
        else
            block->function->is_irreducible = true;
    }
}

/* The lowest and the highest order among the targets of some edges. */
typedef struct span {
    unsigned low, high;
} span;

static span span_join(span a, span b)
{
    return (span){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static void find_closed_regions(ir_function *function)
{
    unsigned count = function->block_count;
    /* For each block, SO_FAR spans the targets of its own edges and of those in the runs of the
       children seen so far.  RUN spans the targets of all edges in its run. */
    span *so_far = arena_alloc(ir_arena(function), (size_t)2 * count * sizeof *so_far);
    span *run = so_far + count;
    for (unsigned i = 0; i < count; i++) {
        const ir_block *block = function->ordered[i];
        span own = {UINT_MAX, block->succ_count ? 0 : UINT_MAX};
        for (unsigned k = 0; k < block->succ_count; k++)
            own = span_join(own, (span){block->succs[k]->to->order, block->succs[k]->to->order});
        so_far[i] = run[i] = own;
    }
    for (unsigned i = count; i-- > 1;) {
        unsigned parent = function->ordered[i]->dominator->order;
        run[parent] = span_join(run[parent], run[i]);
    }
    for (unsigned i = 1; i < count; i++) {
        unsigned parent = function->ordered[i]->dominator->order;
        function->ordered[i]->closes_region =
            so_far[parent].low > parent && so_far[parent].high <= i;
        so_far[parent] = span_join(so_far[parent], run[i]);
    }
}

void ir_order(ir_function *function)
{
    if (function->ordered)
        return;
    arena *memory = ir_arena(function);
    map_reserve(&function->blocks, memory, function->block_limit);
    map_reserve(&function->names, memory, function->name_limit / 2);
    ir_block **postorder = arena_alloc(memory, function->block_limit * sizeof(ir_block *));
    unsigned count = list_in_postorder(function, postorder);

    /* LAST_DOMINATED changes from a count to the end of the block's run.  The run starts as the
       block alone, and each child takes the next free stretch. */
    ir_block **ordered = arena_alloc(memory, count * sizeof(ir_block *));
    for (unsigned i = count; i-- > 0;) {
        ir_block *block = postorder[i], *parent = block->dominator;
        block->far_dominator = block;
        if (parent) {
            block->order = parent->last_dominated + 1;
            parent->last_dominated += block->last_dominated;
            block->depth = parent->depth + 1;
            block->far_dominator = far_link(parent);
        }
        block->last_dominated = block->order;
        ordered[block->order] = block;
    }
    function->ordered = ordered;
    function->block_count = count;
    for (unsigned i = 0; i < count; i++)
        find_cycles_into(ordered[i]);
    find_closed_regions(function);
}

ir_block *ir_first_dominator_after(ir_block *block, unsigned order)
{
    while (block->dominator->order > order)
        block = block->far_dominator->order > order ? block->far_dominator : block->dominator;
    return block;
}

bool ir_heads_loop(const ir_block *block)
{
    return block->function->ordered ? block->heads_loop : has_back_edge(block);
}
