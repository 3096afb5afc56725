/* The interface between ranger-values and its host: questions about arrays, and the two edits that
   put a guard on data in place of checks.  passes/values/values.h has an overview. */
#ifndef RANGER_IR_VALUES_H
#define RANGER_IR_VALUES_H

#include "ir/loop.h"

typedef VECTOR(ir_node *) ir_node_list;

/* A test just before the check BEFORE.  If CONDITION is false, execution continues at the same
   place in a copy of the region. */
typedef struct side_exit {
    ir_node *before;
    const ir_expr *condition;
} side_exit;

typedef struct region_block {
    ir_block *block;
    /* If set, the region ends after this statement of the block. */
    ir_node *last;
} region_block;

/* Part of one loop's body, without a cycle.  Only its first block is entered from outside, and the
   region starts there at the first exit. */
typedef struct guarded_region {
    VECTOR(region_block) blocks;
    VECTOR(side_exit) exits;
} guarded_region;

typedef enum {
    /* NAME = VALUE. */
    LANE_DEFINE,
    /* NAME = the value of the header's PHI SOURCE in the next iteration. */
    LANE_ENTRY,
    /* NAME = the element at the address VALUE, of the type that the load SOURCE reads. */
    LANE_LOAD,
    /* NAME = at least the magnitude of each such element in the BYTES from there on. */
    LANE_SCAN,
    /* NAME = the sum of their magnitudes.  They have at most 32 bits. */
    LANE_TOTAL,
    /* Unless VALUE is true, the lane is given up until the loop is entered again. */
    LANE_REQUIRE,
    /* Unless VALUE is true, the lane is tried again after the next iteration. */
    LANE_POSTPONE,
} lane_step_kind;

typedef struct lane_step {
    lane_step_kind kind;
    /* Belongs to no block.  The host makes a name for it. */
    ir_node *name;
    const ir_expr *value, *bytes;
    const ir_node *source;
    /* BYTES is at least the host's SCAN_BYTES.  It is never 0. */
    bool is_long;
} lane_step;

/* A loop's fast lane.  After an iteration of a copy of the loop, the steps decide whether the
   original statements run the next LENGTH iterations.  The copy then takes over again. */
typedef struct ir_lane {
    /* The loop, and the first steps. */
    loop_rewrite conditions;
    VECTOR(lane_step) steps;
    /* The host sets NEXT to the number of the next iteration, and a step defines LENGTH, which is
       not 0.  Both are unsigned 64-bit words. */
    ir_node *next, *length;
    /* Tested at the end of each iteration in the lane, which is given up unless all are true. */
    VECTOR(const ir_expr *) watches;
    /* If set, it is tested before the loop, after CONDITIONS.  A second, plain copy then runs the
       loop if that fails, and the rest of the loop once the lane is given up. */
    const ir_expr *is_long;
} ir_lane;

typedef struct ir_value_host {
    const ir_loop_host *loops;
    /* What a scan reads at a time, with vectors; 0 if the target has none. */
    unsigned scan_bytes;
    /* The host vectorizes loops whose trip count it does not know. */
    bool vectorizes_freely;
    /* The host vectorizes loops that need a run-time test of whether their arrays overlap. */
    bool versions_for_aliases;
    /* The host vectorizes loops that have branches to traps. */
    bool vectorizes_early_exits;

    /* Whether BLOCK runs only when a loop's guard has failed. */
    bool (*is_in_fallback)(const ir_block *block);
    /* Whether EDGE leads to the trap of a claim that `verify` has made. */
    bool (*fails_claim)(const ir_edge *edge);
    /* Identifies the array that LOAD reads an element of, if the function itself creates it, with
       no contents.  Otherwise null. */
    void *(*local_array)(const ir_node *load);
    /* Lists the stores that may write to that ARRAY.  False unless each writes a whole element,
       and all else that may write to it writes zeros. */
    bool (*array_stores)(void *array, const ir_node *load, ir_node_list *stores);
    /* Lists the stores in LOOP that may write what LOAD reads in any iteration.  False if anything
       else may, or if a scan could not stand for the load. */
    bool (*stream_writers)(const ir_loop *loop, const ir_node *load, ir_node_list *stores);

    /* In both edits the original statements become the fast version, so later edits reach only
       that.  Each leaves the SSA form up to date. */
    void (*guard_region)(const guarded_region *region);
    void (*add_lane)(const ir_lane *lane);
} ir_value_host;

#endif
