/* The threader's state, and the functions that its files share. */
#ifndef RANGER_THREADER_H
#define RANGER_THREADER_H

#include "cache/path.h"
#include "passes/plan.h"
#include "passes/thread/thread.h"

/* Paths with the same continuation share their copies. */
typedef struct shared_copy {
    ir_copy copy;
    /* The next copy of the same block, and the next of those that has the same exit. */
    struct shared_copy *sibling, *alike;
    /* For profile.c: what arrives by forward edges, and by back edges. */
    double inflow, backflow;
} shared_copy;

typedef struct thread_block {
    /* See threader_traits. */
    bool has_traits;
    block_traits traits;
    /* The size without the branch and the operations that only it uses. */
    unsigned bare_size;
    bool awaits_vectorizer;

    /* Paths are to be tried from the block's incoming edges.  ALLOWANCE is the largest of the
       branches that they may decide. */
    bool is_start;
    unsigned allowance;
    bool feeds_redirection;
    /* For each incoming edge, where it is redirected to; null if none is. */
    ir_copy **targets;
    shared_copy *copies;
} thread_block;

typedef struct threader {
    const pass_context *pass;
    const thread_options *options;
    arena *memory;
    ranger *engine;
    /* By the blocks' order. */
    thread_block *blocks;
    /* See threader_interest. */
    map interests;
    /* The first copy of each block with each exit. */
    map alike;
    copy_plan plan;
    edit_plan folds;
    /* Under `verify`, the edges that are claimed to be taken on every path. */
    VECTOR(ir_edge *) certain;
    unsigned threaded, refused;
} threader;

/* Whether a block is irrelevant to the paths from some start, lies on one, or has a branch to
   decide. */
typedef enum { INTEREST_NONE, INTEREST_ON_THE_WAY, INTEREST_TEST } interest;

typedef enum {
    NO_OBJECTION,
    OBJECTION_SIZE,
    OBJECTION_LENGTH,
    OBJECTION_UNCOPYABLE,
    OBJECTION_LOOP,
    OBJECTION_VECTORIZER,
    OBJECTION_IRREGULAR,
    OBJECTION_CHECK,
} objection;

static inline thread_block *threader_block(const threader *self, const ir_block *block)
{
    return &self->blocks[block->order];
}

/* The copy that EDGE is redirected to, or null. */
static inline ir_copy *threader_target(const threader *self, const ir_edge *edge)
{
    ir_copy **targets = threader_block(self, edge->to)->targets;
    return targets ? targets[ir_pred_index(edge)] : NULL;
}

/* thread.c: folds BLOCK's branch if that goes the same way on all paths, and so needs no copy. */
bool threader_fold(threader *self, ir_block *block);

/* search.c: looks backwards from BLOCK's test for joins whose edges may decide it.  Folding is
   tried at once if FOLDS_FIRST, and otherwise when there is such a join. */
void threader_search(threader *self, ir_block *block, bool folds_first);
interest threader_interest(const threader *self, const ir_block *start, const ir_block *block);

/* rules.c: what may be copied. */
const thread_block *threader_traits(threader *self, const ir_block *block);
/* Whether a path may include EDGE, and so copy its target. */
objection threader_may_enter(threader *self, const ir_edge *edge);
/* Whether BLOCK's test decides if a loop that awaits the vectorizer is entered.  Copies of it would
   turn the loop's invariants into PHIs, which GCC 12 does not unswitch on. */
bool threader_guards_vector_loop(threader *self, ir_block *block);
/* Whether EDGE goes straight back to a loop's header.  Its test is not copied for the sake of the
   other edge: what follows a loop runs once, while each iteration would pay for the copy with a
   jump or a second counter. */
bool threader_ends_iteration(const ir_edge *edge);
/* The size that may be copied to bypass BLOCK's branch, on a path of that FREQUENCY. */
unsigned threader_allowance(threader *self, const ir_block *block, double frequency,
                            bool has_looped);
/* The most that any branch allows to a path from START, which grows rarer than FREQUENCY. */
unsigned threader_allowance_ahead(const threader *self, const ir_block *start, double frequency);
/* Whether an overflow check may be lost if ROUTE is copied. */
bool threader_loses_check(threader *self, const path *route);

/* profile.c: shares the frequencies out between the copies and their originals. */
void threader_update_profile(threader *self);

/* dump.c.  BLOCKS is a path, first block first. */
void threader_note_refusal(threader *self, ir_block *const *blocks, unsigned count, objection why);
void threader_note_thread(threader *self, ir_block *const *blocks, unsigned count,
                          const path_verdict *verdict, unsigned size);

#endif
