/* What the threader may copy, and how much of it. */
#include "passes/thread/threader.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/effects.h"

/* Executions for each call.  Below the first a path gets less, and from the second on, more. */
static const double RARE = 1.0 / 16, FREQUENT = 2;

/* Uses looked at for one value. */
enum { MAX_USERS = 8 };

/* How many of the instructions in its block only NODE needs. */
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
        unsigned saved = block->branch ? size_behind(block->branch, CHAIN_DEPTH) : 0;
        known->bare_size = known->traits.size > saved ? known->traits.size - saved : 0;
    }
    return known;
}

objection threader_may_enter(threader *self, const ir_edge *edge)
{
    if (edge->kind == EDGE_IRREGULAR)
        return OBJECTION_IRREGULAR;
    /* A copy of a header rotates or peels its loop, or gives it a second entry.  That pays only on
       the way round the loop, and only once the loop optimisers have had it whole. */
    if (ir_is_back_edge(edge) ? self->pass->stage != STAGE_LATE : ir_heads_loop(edge->to))
        return OBJECTION_LOOP;
    /* The loop would be dissolved, and its pragma with it. */
    if (ir_is_back_edge(edge) && threader_traits(self, edge->to)->traits.has_unroll_pragma)
        return OBJECTION_LOOP;
    return NO_OBJECTION;
}

unsigned threader_allowance(threader *self, const ir_block *block, double frequency,
                            bool has_looped)
{
    const thread_options *options = self->options;
    if (self->pass->stage == STAGE_EARLY || threader_traits(self, block)->traits.is_cold)
        return 0;
    if (has_looped && block->branch->kind == IR_SWITCH && self->pass->stage == STAGE_LATE)
        return options->machine_size;
    if (frequency >= FREQUENT)
        return options->test_size * 5 / 3;
    /* Without a profile, every frequency is 0. */
    return frequency && frequency < RARE ? options->test_size / 2 : options->test_size;
}

/* Whether the way through EDGE, or else through BLOCK, is one that the copies no longer have. */
static bool is_cut_off(ir_block *block, const ir_edge *edge, ir_edge *const *exits, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const ir_edge *exit = exits[i];
        for (unsigned k = 0; exit && k < exit->from->succ_count; k++) {
            const ir_edge *other = ir_succ(exit->from, k);
            if (other != exit && (other == edge || ir_edge_dominates(other, ir_start(block))))
                return true;
        }
    }
    return false;
}

static bool is_left_out(const ir_node *user, ir_edge *const *exits, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (exits[i] && exits[i]->from->branch == user)
            return true;
    return false;
}

static bool keeps_a_use(const ir_node *value, ir_edge *const *exits, unsigned count)
{
    ir_block *blocks[MAX_USERS];
    unsigned found = value->block->function->reader->user_blocks(value, blocks, MAX_USERS);
    for (unsigned i = 0; i < found && found <= MAX_USERS; i++) {
        for (const ir_node *user = blocks[i]->first; user; user = user->next) {
            for (unsigned k = 0; k < user->operand_count; k++) {
                const ir_edge *edge = user->kind == IR_PHI ? &user->block->preds[k] : NULL;
                if (user->operands[k] == value && !is_left_out(user, exits, count) &&
                    !is_cut_off(edge ? edge->from : user->block, edge, exits, count))
                    return true;
            }
        }
    }
    return found > MAX_USERS;
}

static bool test_has_effect(ranger *engine, const ir_node *test)
{
    if (test->kind == IR_BRANCH ? effects_of(engine, test)
                                : effects_behind(engine, test->operands[0]))
        return true;
    name_list chain;
    chain_of_test(test, &chain);
    for (unsigned i = 0; i < chain.count; i++)
        if (chain.names[i]->kind == IR_OPERATION &&
            (effects_of(engine, chain.names[i]) & EFFECT_CHECK))
            return true;
    return false;
}

/* The host deletes an operation whose value has no use.  A check is never put at that risk; the
   floating operations, which nearly all may raise something, have only to keep a use. */
bool threader_loses_effect(threader *self, const path *route, ir_edge *const *exits)
{
    unsigned count = path_length(route);
    if (test_has_effect(self->engine, exits[count - 1]->from->branch))
        return true;
    for (unsigned i = 0; i < count; i++) {
        const ir_edge *edge = path_edge(route, i);
        for (const ir_node *node = edge->to->first; node; node = node->next) {
            unsigned effects = 0;
            if (node->kind == IR_PHI)
                effects = effects_behind(self->engine, node->operands[ir_pred_index(edge)]);
            else if (node->kind == IR_OPERATION)
                effects = effects_of(self->engine, node);
            if ((effects & EFFECT_CHECK) || (effects && !keeps_a_use(node, exits, count)))
                return true;
        }
    }
    return false;
}
