/* The interface between the loop pass and its host: the loops of a function, questions about their
   memory accesses, and the edits that the pass may ask for. */
#ifndef RANGER_LOOP_H
#define RANGER_LOOP_H

#include "ir/check.h"
#include "ir/copy.h"

/* A natural loop with one entry edge and one latch edge, and no other cycle but its inner loops. */
typedef struct ir_loop {
    ir_block *header;
    /* The edges into the header from the preheader and from the latch.  The pass sets them. */
    ir_edge *entry, *latch;
    struct ir_loop *outer;
    /* Those of inner loops included, each after its dominators. */
    ir_block **blocks;
    unsigned block_count;
    bool is_innermost;
    void *handle;
} ir_loop;

typedef VECTOR(ir_loop *) ir_loop_list;

enum { MAX_INPUTS = 4, MAX_OVERWRITERS = 6 };

typedef struct ir_inputs {
    unsigned count;
    ir_node *names[MAX_INPUTS];
} ir_inputs;

typedef struct ir_stores {
    unsigned count;
    ir_node *stores[MAX_OVERWRITERS];
    /* The load that they might change looks like an array element, not a size or a pointer. */
    bool hit_element;
} ir_stores;

typedef enum { IN_GUARD, WHILE_PEELED, BEFORE_PEELED } step_time;

/* One step of a loop's guard: a definition if COPY is set, and otherwise a test. */
typedef struct guard_step {
    /* The host makes a name for COPY, and sets it to VALUE.  Without a VALUE it repeats COPY's
       statement, with each of INPUTS replaced by the name at the same index in REPLACEMENTS. */
    ir_node *copy;
    ir_inputs inputs, replacements;
    /* If a test's VALUE is false, control goes to FAILING's target, or without FAILING to the slow
       version. */
    const ir_expr *value;
    ir_edge *failing;
    /* When a definition gets its value.  Any but the first is for a COPY of a load, whose inputs
       are not replaced, and needs a peeled iteration. */
    step_time time;
} guard_step;

typedef struct loop_rewrite {
    const ir_loop *loop;
    VECTOR(guard_step) steps;
    bool needs_copy;
    /* The first iteration is peeled off, and runs before the guard. */
    bool peels;
    /* The loop has overflow checks.  GCC deletes one whose result it no longer needs, as when it
       learns the operands' ranges, so the guard's tests must be hidden from it. */
    bool has_overflow_checks;
    /* If ITERATIONS is set, the loop is split: a copy runs the first ITERATIONS_BEFORE, if that is
       set, the fast version runs the next ITERATIONS, and the slow version runs the rest.  Both
       numbers may be 0. */
    const ir_expr *iterations, *iterations_before;
} loop_rewrite;

typedef struct ir_loop_host {
    const ir_copier *copier;
    /* Block frequencies come from profile feedback, not from estimates. */
    bool is_profile_measured;
    /* Lists the loops of at most MAX_BLOCKS, each before its inner loops and before any earlier
       loop that dominates it.  In that order, rewriting a loop renames nothing that a later one
       uses. */
    void (*list)(ir_function *function, unsigned max_blocks, ir_loop_list *loops);
    /* How many of the edges from BLOCK leave LOOP, unreachable ones aside.  Reads nothing into the
       view. */
    unsigned (*exit_count)(const ir_loop *loop, const ir_block *block);
    /* A number that is greater for a block than for each of its dominators. */
    unsigned (*rank)(const ir_block *block);
    source_place (*place)(const ir_loop *loop);

    /* Lists the names in a load's address.  False if the guard could not repeat the load, as when
       it is volatile or may throw. */
    bool (*inputs)(const ir_node *load, ir_inputs *inputs);
    /* Whether two loads have identical memory references. */
    bool (*load_alike)(const ir_node *a, const ir_node *b);
    /* Lists the stores in LOOP that may change what LOAD reads.  False if anything else may, or if
       one of them is likely to. */
    bool (*overwriters)(const ir_loop *loop, const ir_node *load, ir_stores *stores);
    /* False unless the access is to *SIZE bytes at ADDRESS, modulo the size of memory.  An
       access is a load, a store, or a call that `overwriters` has listed. */
    bool (*address)(const ir_node *access, ir_sum *address, int64_t *size);
    /* Whether LOAD might fault, or read an invalid value of its type, if it were hoisted out of
       LOOP. */
    bool (*may_fault)(const ir_loop *loop, const ir_node *load);
    /* Whether the host would keep LOAD in LOOP even if nothing there changed it. */
    bool (*stays_in_loop)(const ir_loop *loop, const ir_node *load);
    /* Whether both loads are from one object, all of which can be read if any part can. */
    bool (*share_object)(const ir_node *a, const ir_node *b);
    /* Whether NODE, apart from any check that it makes, has no effect that could be observed if the
       program trapped just after it. */
    bool (*is_silent)(const ir_node *node);
    /* Whether EXIT leads to a block that ends the program and uses no value of LOOP, so that the
       guard can jump there. */
    bool (*is_independent_failure)(const ir_loop *loop, const ir_edge *exit);

    /* Emits the guard and the copies.  The original statements become the fast version, so later
       edits reach only that. */
    void (*rewrite)(const loop_rewrite *plan);
    /* Replaces NAME by VALUE in the uses that EXIT dominates. */
    void (*set_exit_value)(const ir_edge *exit, const ir_node *name, const ir_expr *value);
    /* Records that the loop takes its latch at most ITERATIONS times for each entry. */
    void (*bound)(const ir_loop *loop, uint64_t iterations);
    /* For `verify`: makes the program trap if the loop takes its latch more often. */
    void (*assert_bound)(const ir_loop *loop, uint64_t iterations);
    /* Tells the user, through -fopt-info, what was done to the loop or why nothing was. */
    void (*remark)(const ir_loop *loop, bool is_done, const char *text);
} ir_loop_host;

#endif
