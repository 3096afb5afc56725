/* What the threader may copy, and how much of it. */
#include "passes/thread/threader.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/checks/requirements.h"

/* Executions for each call.  A path below RARE may copy less, and one from FREQUENT on, more. */
static const double RARE = 1.0 / 16, FREQUENT = 2;

/* The size of the operations in NODE's block that only NODE uses. */
static unsigned size_behind(const ir_node *node, unsigned depth)
{
    unsigned size = 0;
    for (unsigned i = 0; depth && i < node->arity; i++) {
        ir_node *operand = node->operands[i];
        if (operand->block != node->block || !(operand->flags & IR_SINGLE_USE) ||
            ir_definition(operand)->kind != IR_OPERATION)
            continue;
        bool is_free = operand->op.code == OP_CONVERT || (operand->flags & IR_FIXED_FORM);
        size += !is_free + size_behind(operand, depth - 1);
    }
    return size;
}

const thread_block *threader_traits(threader *self, const ir_block *block)
{
    thread_block *known = threader_block(self, block);
    if (!known->has_traits) {
        known->has_traits = true;
        known->traits = self->options->copier->traits(block);
        known->awaits_vectorizer =
            self->pass->stage != STAGE_LATE && self->options->copier->may_be_vectorized(block);
        unsigned saved = block->branch ? size_behind(block->branch, CHAIN_DEPTH) : 0;
        known->bare_size = known->traits.size > saved ? known->traits.size - saved : 0;
    }
    return known;
}

objection threader_may_enter(threader *self, const ir_edge *edge)
{
    if (edge->kind == EDGE_IRREGULAR)
        return OBJECTION_IRREGULAR;
    /* Copying a header rotates or peels its loop, or gives it a second entry.  That pays only on a
       back edge, and only after the loop optimisers have seen the loop intact. */
    if (ir_is_back_edge(edge) ? self->pass->stage != STAGE_LATE : ir_heads_loop(edge->to))
        return OBJECTION_LOOP;
    /* The loop's record would be dropped, and its pragma with it. */
    if (ir_is_back_edge(edge) && threader_traits(self, edge->to)->traits.has_unroll_pragma)
        return OBJECTION_LOOP;
    return NO_OBJECTION;
}

bool threader_guards_vector_loop(threader *self, ir_block *block)
{
    for (unsigned i = 0; block->succ_count == 2 && i < 2; i++) {
        ir_block *next = ir_succ(block, i)->to;
        if (!ir_heads_loop(next) && next->succ_count == 1)
            next = ir_succ(next, 0)->to;
        if (ir_heads_loop(next) && threader_traits(self, next)->awaits_vectorizer)
            return true;
    }
    return false;
}

bool threader_ends_iteration(const ir_edge *edge)
{
    ir_block *next = edge->to;
    bool is_latch = next->pred_count == 1 && next->succ_count == 1 && !next->first;
    return ir_is_back_edge(is_latch ? ir_succ(next, 0) : edge);
}

/* Whether BLOCK jumps back into a cycle that has several entries, as in Duff's device.  Threading
   the side entries past its test leaves a loop that the loop optimisers can work on. */
static bool closes_irreducible_cycle(const ir_block *block)
{
    for (unsigned i = 0; block->function->is_irreducible && i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ((ir_block *)block, i);
        if (edge->to->order <= block->order && !ir_is_back_edge(edge))
            return true;
    }
    return false;
}

static unsigned allowance_by_frequency(const thread_options *options, double frequency)
{
    if (frequency >= FREQUENT)
        return options->test_size * 5 / 3;
    /* Without a profile, every frequency is 0. */
    return frequency && frequency < RARE ? options->test_size / 2 : options->test_size;
}

unsigned threader_allowance_ahead(const threader *self, const ir_block *start, double frequency)
{
    unsigned most = threader_block(self, start)->allowance;
    /* Neither a state machine nor a cycle with several entries goes by frequency. */
    if (most > allowance_by_frequency(self->options, FREQUENT) || start->function->is_irreducible)
        return most;
    unsigned usual = allowance_by_frequency(self->options, frequency);
    return usual < most ? usual : most;
}

unsigned threader_allowance(threader *self, const ir_block *block, double frequency,
                            bool has_looped)
{
    const thread_options *options = self->options;
    if (self->pass->stage == STAGE_EARLY)
        return 0;
    /* In cold code, a path across a back edge may remove the loop, which is worth one
       instruction. */
    if (threader_traits(self, block)->traits.is_cold)
        return has_looped && self->pass->stage == STAGE_LATE;
    if (has_looped && block->branch->kind == IR_SWITCH && self->pass->stage == STAGE_LATE)
        return options->machine_size;
    return allowance_by_frequency(options, closes_irreducible_cycle(block) ? FREQUENT : frequency);
}

/* In the copy a PHI may be a constant, and so may an operand. */
bool threader_loses_check(threader *self, const path *route)
{
    for (unsigned i = 0; self->pass->function->checks_fold_away && i < path_length(route); i++)
        for (const ir_node *node = path_edge(route, i)->to->first; node; node = node->next)
            if (node->kind == IR_OPERATION && check_may_fail(self->engine, node))
                return true;
    return false;
}
