/* The backward search from a branch, which marks the joins from which paths are worth trying.  It
   asks for no range: most branches are dismissed because none of their names is a PHI or is tested
   elsewhere. */
#include "passes/thread/threader.h"

#include "gori/chain.h"
#include "gori/sites.h"

typedef struct search {
    threader *pass;
    ir_block *test;
    unsigned allowance, steps_left, length;
    bool has_tried_folding, is_folded;
    /* Filled from the end, so that the last LENGTH blocks are the path to the test. */
    ir_block *trail[MAX_PATH_EDGES];
} search;

static const interest interests[] = {INTEREST_NONE, INTEREST_ON_THE_WAY, INTEREST_TEST};

interest threader_interest(const threader *self, const ir_block *start, const ir_block *block)
{
    const interest *found = map_get(&self->interests, map_pair(start->order, block->order));
    return found ? *found : INTEREST_NONE;
}

static ir_block **trail_of(search *s)
{
    return s->trail + MAX_PATH_EDGES - s->length;
}

/* Threading such a test on only some edges would leave a way round the code that it guards.  In a
   long row of those, GCC's update of the SSA form takes quadratic time. */
static bool is_folded(search *s)
{
    if (!s->has_tried_folding)
        s->is_folded = threader_fold(s->pass, s->test);
    s->has_tried_folding = true;
    return s->is_folded;
}

static void mark_start(search *s, const ir_block *start)
{
    if (is_folded(s))
        return;
    threader *self = s->pass;
    thread_block *known = threader_block(self, start);
    known->is_start = true;
    if (known->allowance < s->allowance)
        known->allowance = s->allowance;
    for (unsigned i = 0; i < s->length; i++) {
        const ir_block *block = trail_of(s)[i];
        uint64_t key = map_pair(start->order, block->order);
        void *level = (void *)&interests[block == s->test ? INTEREST_TEST : INTEREST_ON_THE_WAY];
        if (!map_get(&self->interests, key))
            map_add(&self->interests, self->memory, key, level);
        else if (block == s->test)
            map_probe(&self->interests, key)->value = level;
    }
}

static bool is_tested_before(const ir_node *name, const ir_block *block)
{
    return name->sites && name->sites->orders[ALL_SITES].items[0] < block->order;
}

/* Keeps the names that may have different ranges on different paths to BLOCK's start. */
static void keep_open_names(name_list *names, const ir_block *block)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < names->count; i++) {
        ir_node *name = names->names[i];
        if (name->kind == IR_PHI || (name->block != block && is_tested_before(name, block)))
            names->names[kept++] = name;
    }
    names->count = kept;
}

static bool edges_differ(const name_list *names, ir_block *join)
{
    for (unsigned i = 0; i < names->count; i++) {
        ir_node *name = names->names[i];
        if (name->block == join ||
            (sites_nearest(name, join, ALL_SITES) == join && !ir_heads_loop(join)))
            return true;
    }
    return false;
}

/* If EDGE's condition makes one of NAMES equal to a PHI, that PHI's arguments matter too. */
static void add_equals(name_list *names, const ir_edge *edge)
{
    const ir_node *test = edge->from->branch;
    if (!test || test->kind != IR_BRANCH ||
        test->op.code != (edge->kind == EDGE_IF_TRUE ? OP_EQ : OP_NE))
        return;
    for (unsigned i = 0, count = names->count; i < count; i++)
        for (unsigned side = 0; side < 2; side++)
            if (names->names[i] == test->operands[side] && test->operands[!side]->kind == IR_PHI)
                chain_add(test->operands[!side], names);
}

/* Sets BEFORE to the names that NAMES depend on at the start of EDGE's source. */
static void carry_back(const name_list *names, const ir_edge *edge, name_list *before)
{
    before->count = 0;
    for (unsigned i = 0; i < names->count; i++)
        if (names->names[i]->block != edge->to)
            before->names[before->count++] = names->names[i];
    for (unsigned i = 0; i < names->count; i++)
        if (names->names[i]->block == edge->to)
            chain_add(names->names[i]->operands[ir_pred_index(edge)], before);
    add_equals(before, edge);
    keep_open_names(before, edge->from);
}

static bool is_on_trail(search *s, const ir_block *block)
{
    for (unsigned i = 0; i < s->length; i++)
        if (trail_of(s)[i] == block)
            return true;
    return false;
}

static void look_above(search *s, ir_block *block, const name_list *names, unsigned size);

/* SIZE is the least that copying the blocks after BLOCK costs. */
static void look_at(search *s, ir_block *block, const name_list *names, unsigned size)
{
    threader *self = s->pass;
    const thread_block *known = threader_traits(self, block);
    size += known->bare_size;
    /* A branch on the way may be threaded too, and then has an allowance of its own. */
    unsigned limit = (s->length ? 2 : 1) * s->allowance;
    objection why = !known->traits.may_copy                   ? OBJECTION_UNCOPYABLE
                    : size > limit                            ? OBJECTION_SIZE
                    : s->length == self->options->path_blocks ? OBJECTION_LENGTH
                                                              : NO_OBJECTION;
    s->length++;
    *trail_of(s) = block;
    bool is_promising = block->pred_count > 1 && edges_differ(names, block);
    if (is_promising && why)
        threader_note_refusal(self, trail_of(s), s->length, why);
    else if (is_promising)
        mark_start(s, block);
    if (!why && block->pred_count <= self->options->search_steps + s->test->succ_count)
        look_above(s, block, names, size);
    s->length--;
}

static void look_above(search *s, ir_block *block, const name_list *names, unsigned size)
{
    for (unsigned i = 0; i < block->pred_count && s->steps_left; i++) {
        const ir_edge *edge = &block->preds[i];
        name_list before;
        carry_back(names, edge, &before);
        if (!before.count || threader_may_enter(s->pass, edge) || is_on_trail(s, edge->from))
            continue;
        /* Each edge gets a share of the steps, or the search above the first would use them all. */
        unsigned reserve = s->steps_left - 1 - (s->steps_left - 1) / (block->pred_count - i);
        s->steps_left -= reserve + 1;
        look_at(s, edge->from, &before, size + (edge->from->branch != NULL));
        s->steps_left += reserve;
    }
}

void threader_search(threader *self, ir_block *block, bool folds_first)
{
    name_list names;
    chain_of_test(block->branch, &names);
    keep_open_names(&names, block);
    search s;
    s.pass = self;
    s.test = block;
    /* The first instance directly follows RVRP. */
    s.has_tried_folding = self->pass->stage == STAGE_EARLY;
    s.is_folded = false;
    if (!names.count || (folds_first && is_folded(&s)))
        return;
    s.length = 0;
    s.steps_left = self->options->search_steps + block->succ_count;
    double frequency = self->options->copier->frequency(block);
    s.allowance = threader_allowance(self, block, frequency, true);
    look_at(&s, block, &names, 0);
}
