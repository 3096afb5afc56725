#include "passes/warnings/unset.h"

#include "gori/cases.h"
#include "ir/order.h"
#include "passes/warnings/guesses/context.h"

/* Edges crossed for one use, joins crossed in a row, dominators searched for a join or a test, and
   edges crossed to exclude one value. */
enum { MAX_STEPS = 96, MAX_DEPTH = 20, BLOCK_REACH = 16, EXCLUSION_STEPS = 12 };

typedef struct unset_search {
    plain_query plain;
    unset_names web;
    unsigned steps_left;
} unset_search;

/* A join that has been crossed on the way back from the use. */
typedef struct crossed_join {
    const ir_block *block;
    /* What was being followed, and what was known, below it. */
    const ir_node *name;
    situation *below;
    const ir_edge *edge;
    unsigned depth;
    const struct crossed_join *later;
} crossed_join;

static bool is_in_web(const unset_search *s, const ir_node *name)
{
    for (unsigned i = 0; i < s->web.count; i++)
        if (s->web.names[i] == name)
            return true;
    return false;
}

static bool keeps_value(const ir_node *value, const ir_block *join)
{
    return value->kind == IR_CONSTANT ||
           (ir_is_stable_name(value) && ir_is_defined_above(value, join));
}

/* Whether the test that leads along EDGE is known to go the other way further on. */
static bool is_contradicted(const unset_search *s, const ir_edge *edge, const crossed_join *join)
{
    const ir_node *test = ir_read(edge->from)->branch;
    if ((edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE) ||
        test->operands[0]->op.type->kind == TYPE_FLOAT)
        return false;
    ir_node *a = test->operands[0], *b = test->operands[1];
    relation taken = op_order(test->op.code, edge->kind == EDGE_IF_TRUE);
    for (; join && keeps_value(a, join->block) && keeps_value(b, join->block); join = join->later)
        if (ranger_holds(s->plain.engine, a, taken, b, join->below->point) == TRUTH_FALSE)
            return true;
    return false;
}

/* Ranges cannot say that `i < n` is tested twice, so the tests before the join are asked again. */
static bool has_contradicted_test(const unset_search *s, const crossed_join *join)
{
    const ir_edge *edge = join->edge;
    for (unsigned i = 0; i < BLOCK_REACH; i++, edge = edge->from->preds) {
        if (is_contradicted(s, edge, join))
            return true;
        if (edge->from == join->block->dominator || edge->from->pred_count != 1)
            break;
    }
    return false;
}

/* Whether the way to the use needs a test of another variable that is unset on EDGE.  That one gets
   the warning. */
static bool reads_other_unset(const unset_search *s, const situation *here, const ir_edge *edge)
{
    for (const constraint *c = here->constraints; c < here->constraints + here->count; c++)
        if (c->name->block == edge->to && c->name->kind == IR_PHI && !is_in_web(s, c->name) &&
            ir_definition(c->name->operands[ir_pred_index(edge)])->kind == IR_UNDEFINED)
            return true;
    return false;
}

static bool is_excluded(unset_search *s, const situation *here)
{
    for (const constraint *c = here->constraints; c < here->constraints + here->count; c++)
        if (cases_exclude(&s->plain.query, c->name, c->values, here->point, EXCLUSION_STEPS))
            return true;
    return false;
}

/* NAME's own block, or a join below it that sets a flag which HERE depends on. */
static ir_block *next_join(const situation *here, const ir_node *name)
{
    ir_block *block = ir_point_source(here->point);
    for (unsigned i = 0; block != name->block && i < BLOCK_REACH; i++) {
        for (const constraint *c = here->constraints; c < here->constraints + here->count; c++)
            if (c->name->block == block && c->name->kind == IR_PHI && !ir_heads_loop(block))
                return block;
        block = ir_read(block)->dominator;
    }
    return name->block;
}

/* By induction, what can happen only if it happened in an earlier iteration never does. */
static bool is_repeated(situation *here, const ir_node *name, const crossed_join *later)
{
    for (; later; later = later->later)
        if (later->name == name && later->block == name->block &&
            situation_is_within(here, later->below))
            return true;
    return false;
}

static bool may_be_unset(unset_search *s, situation *here, ir_node *name, const crossed_join *later)
{
    if (!is_in_web(s, name))
        return false;
    if (ir_definition(name)->kind != IR_PHI)
        return !is_excluded(s, here);
    ir_block *block = ir_read(next_join(here, name));
    unsigned depth = later ? later->depth + 1 : 0;
    if (depth == MAX_DEPTH || block->pred_count > s->steps_left)
        return true;
    s->steps_left -= block->pred_count;
    situation at_start;
    if (ir_heads_loop(block)) {
        if (is_repeated(here, name, later))
            return false;
        situation_rewind(here, block, &at_start);
        here = &at_start;
    }
    for (unsigned i = 0; i < block->pred_count; i++) {
        crossed_join join = {block, name, here, &block->preds[i], depth, later};
        ir_node *incoming = block == name->block ? name->operands[i] : name;
        situation before;
        /* Above a loop's header, nothing is known but what the hypothesis says. */
        if (is_in_web(s, incoming) && !reads_other_unset(s, here, &block->preds[i]) &&
            situation_cross(here, &block->preds[i], &before) &&
            (ir_heads_loop(block) || !has_contradicted_test(s, &join)) &&
            may_be_unset(s, &before, incoming, &join))
            return true;
    }
    return false;
}

bool unset_may_reach(ranger *engine, unset_names web, ir_node *name, ir_point point)
{
    unset_search s = {plain_query_of(engine), web, MAX_STEPS};
    situation use;
    return situation_after_tests(&use, &s.plain.query, point) && may_be_unset(&s, &use, name, NULL);
}
