/* What the parts that plan a fast lane share; see ir_lane in ir/values.h.

   The guard runs between two iterations.  It reads only pages that the iteration before it has
   read, so it cannot fault, even where the program would trap before it got that far.  A lane
   therefore ends where a scanned array reaches a new page.  One iteration with checks crosses over,
   and the guard runs again. */
#ifndef RANGER_PASSES_VALUES_LANE_H
#define RANGER_PASSES_VALUES_LANE_H

#include "passes/values/magnitude.h"
#include "passes/values/state.h"

/* No supported system has smaller pages. */
enum { PAGE_BYTES = 4096 };

/* The bytes from BASE + LOW up to BASE + HIGH, in the first iteration of the lane's loop and of
   INNER.  They move by STEP in each iteration of the one, and by INNER_STEP in the other. */
typedef struct footprint {
    const poly *base;
    num low, high, step, inner_step;
    /* Null if INNER_STEP is 0. */
    const ir_loop *inner;
} footprint;

/* A store that may overwrite what the guard has read. */
typedef struct stream_writer {
    footprint place;
    /* It follows all the stream's loads, and moves up as fast, so it is harmless below them. */
    bool trails;
} stream_writer;

/* Loads of one type whose addresses differ by constants.  They move with the lane's loop, with
   one inner loop, with both or not at all. */
typedef struct stream {
    footprint place;
    ir_node_list loads;
    /* Each load's distance from the base. */
    VECTOR(num) offsets;
    VECTOR(stream_writer) writers;
    /* For a recurrence: the store that writes each element before it is loaded, at this offset. */
    const ir_node *feeder;
    num feeder_offset;
    /* For an inner loop's stream: the invariant branches on the way to that loop. */
    VECTOR(const ir_edge *) path;
    bool is_usable, is_excluded;
} stream;

typedef enum {
    /* NODE, which is defined before the loop. */
    SYMBOL_INVARIANT,
    /* The header's PHI NODE, as the lane starts. */
    SYMBOL_ENTRY,
    /* The load NODE of a STREAM that does not move. */
    SYMBOL_ELEMENT,
    /* Every element that a moving STREAM reads in the lane. */
    SYMBOL_STREAM,
    /* The sum of those magnitudes, for a STREAM that moves only with an inner loop. */
    SYMBOL_TOTAL,
    /* The greatest iteration number of LOOP; for the lane's own loop, the lane's length. */
    SYMBOL_TRIPS,
    /* Every value that feeds back into later iterations.  The guard makes this as large as the
       checks allow, and the lane tests each new value against it. */
    SYMBOL_FEEDBACK,
    /* The greatest value so far of the PHI NODE, while its bound is being found. */
    SYMBOL_OPEN,
} symbol_kind;

typedef struct symbol {
    symbol_kind kind;
    ir_node *node;
    stream *stream;
    const ir_loop *loop;
    /* The symbol also bounds these PHIs of the header as the lane starts. */
    ir_node_list carried;
    /* For SYMBOL_STREAM: some bound uses it for a value that may be one of several loads, or a load
       of an earlier iteration. */
    bool is_merged;
    /* For SYMBOL_OPEN: the PHI's bound, once it is found. */
    const magnitude *closed;
} symbol;

/* The trip count of an inner loop: how often it takes its latch. */
typedef struct inner_count {
    /* Null unless it is the same in each iteration of the lane's loop. */
    const ir_expr *exact;
    const loop_exit *exit;
    /* Otherwise, an upper bound, or null. */
    const poly *bound;
    /* A guess, for the costs. */
    double typical;
} inner_count;

typedef struct lane_search {
    value_pass *owner;
    version_scope scope;
    /* The loop's one exit that is no check, and the iteration that takes it. */
    const loop_exit *exit;
    const ir_expr *last_iteration;
    VECTOR(stream *) streams;
    map stream_of, counts;
} lane_search;

/* A check, and a bound on its exact result. */
typedef struct lane_goal {
    const ir_check *check;
    const magnitude *bound;
} lane_goal;

/* The bounds of a loop's values, for one choice of what the guard measures. */
typedef struct estimates {
    lane_search *search;
    bool allows_feedback;
    /* Indexed by symbol_id, so the first is not used. */
    symbol symbols[MAX_SYMBOLS + 1];
    double typical[MAX_SYMBOLS + 1];
    bool is_used[MAX_SYMBOLS + 1];
    unsigned symbol_count, depth;
    symbol_id feedback;
    /* What the lane tests against FEEDBACK, and the streams that those values are stored in. */
    ir_node_list watched;
    VECTOR(stream *) fed;
    map bounds;
    VECTOR(lane_goal) goals;
} estimates;

/* streams.c */

/* LOOP's one exit that is not a check; or null. */
const loop_exit *only_exit(lane_search *search, const ir_loop *loop);
const inner_count *count_of(lane_search *search, const ir_loop *inner);
void streams_find(lane_search *search);

static inline bool footprint_moves(const footprint *place)
{
    return place->step || place->inner_step;
}

/* estimates.c.  Lists as goals the open overflow checks that real data is likely to be seen to
   pass, and marks the symbols that their bounds use. */
void estimates_make(estimates *self);
/* Whether the test of another goal stands for that of the one at INDEX. */
bool goal_is_implied(const estimates *chosen, unsigned index);

/* dump.c */
void dump_goals(FILE *out, const estimates *chosen);

/* lane-guard.c.  The lane is tried only if at least LEAST_LENGTH iterations are left.  If
   STARTS_SMALL, its first run is a fraction of the loop.  Null if the guard cannot be computed. */
ir_lane *lane_write(const estimates *chosen, unsigned least_length, bool starts_small);

#endif
