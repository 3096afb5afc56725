/* What jump threading needs from its host: to copy blocks, and redirect edges to the copies.

   A copy runs only when its original would have, so whatever is known of the original holds in its
   copies too. */
#ifndef RANGER_COPY_H
#define RANGER_COPY_H

#include "ir/edit.h"

/* Sizes are in the host's estimate of instructions. */
typedef struct block_traits {
    /* Without the branch or switch that ends it. */
    unsigned size;
    unsigned branch_size;
    bool may_copy;
    /* The host optimises it for size. */
    bool is_cold;
    /* It is the header of a loop that has `#pragma GCC unroll`. */
    bool has_unroll_pragma;
} block_traits;

typedef struct ir_copy {
    ir_block *original;
    /* The original's edge that the copy always takes; null if it keeps the branch. */
    ir_edge *exit;
    /* For the exit, or else for each outgoing edge: the copy that it leads to.  Where that is null,
       the edge leads wherever the original's does, redirected or not. */
    struct ir_copy **next;
    /* If set, the copy keeps its branch, and traps before it unless this is true. */
    const ir_expr *claim;
    /* The copy's frequency, as a multiple of the original's frequency before the edit. */
    double scale;
    /* The host's block. */
    void *handle;
} ir_copy;

/* EDGE is to lead to TARGET, which is a copy of the block that it leads to now. */
typedef struct redirection {
    ir_edge *edge;
    ir_copy *target;
} redirection;

/* The profile of an original block, once its copies have taken their share. */
typedef struct profile_change {
    ir_block *block;
    double scale;
    /* The probability of each outgoing edge; null if they stay as they are. */
    const double *shares;
} profile_change;

typedef struct copy_plan {
    VECTOR(ir_copy *) copies;
    VECTOR(redirection) redirections;
    VECTOR(profile_change) changes;
} copy_plan;

typedef struct ir_copier {
    /* Whether some join leads straight to a branch; with ONLY_FREE, with no call, load or store in
       between.  Reads nothing into the view. */
    bool (*has_test_after_join)(const ir_function *function, bool only_free);
    block_traits (*traits)(const ir_block *block);
    /* Whether BLOCK is in a loop that the host may be able to vectorize. */
    bool (*may_be_vectorized)(const ir_block *block);
    /* Executions for each call of the function; 0 without a profile. */
    double (*frequency)(const ir_block *block);
    double (*probability)(const ir_edge *edge);
    /* The header of the outermost loop that EDGE leaves, or null. */
    ir_block *(*loop_left)(const ir_edge *edge);
    /* The last edit of a pass.  No redirected edge is irregular. */
    void (*apply)(ir_function *function, const copy_plan *plan);
} ir_copier;

static inline unsigned copy_exit_count(const ir_copy *copy)
{
    return copy->exit ? 1 : copy->original->succ_count;
}

/* The original's edge that NEXT[INDEX] is for. */
static inline ir_edge *copy_exit(const ir_copy *copy, unsigned index)
{
    return copy->exit ? copy->exit : ir_succ(copy->original, index);
}

#endif
