/* Loops as a host shows them, and what it can do to one. */
#ifndef RANGER_LOOP_H
#define RANGER_LOOP_H

#include "ir/check.h"
#include "ir/copy.h"

/* A natural loop with one way in and one way round, and no other cycle but its inner loops. */
typedef struct ir_loop {
    ir_block *header;
    /* For the pass to set, once it has read the header. */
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
    /* What they might change looks like an element of an array, and not like a size or a pointer.
     */
    bool hit_element;
} ir_stores;

/* One step of the code before a loop: a definition if COPY is set, and otherwise a test. */
typedef struct guard_step {
    /* The host makes a name for COPY, and sets it to VALUE.  Without a VALUE it repeats COPY's
       statement, reading each of STAND_INS in place of that of INPUTS. */
    ir_node *copy;
    ir_inputs inputs, replacements;
    /* A test goes on if this is true.  If not it goes where FAILING does, or to the loop's copy. */
    const ir_expr *value;
    ir_edge *failing;
} guard_step;

typedef struct loop_rewrite {
    const ir_loop *loop;
    VECTOR(guard_step) steps;
    bool needs_copy;
    /* Yet another copy makes the first round, before the guard. */
    bool peels;
    /* The loop has overflow checks, which the host drops once it knows enough of their operands to
       do without their results.  It must not learn that from the guard. */
    bool has_overflow_checks;
    /* If set, the loop makes this many whole rounds and leaves the rest to its copy.  Another copy
       may make some rounds before it.  Both numbers may be 0. */
    const ir_expr *iterations, *iterations_before;
} loop_rewrite;

typedef struct ir_loop_host {
    const ir_copier *copier;
    /* Frequencies were counted in a run, and not guessed. */
    bool is_profile_measured;
    /* Lists the loops of at most MAX_BLOCKS, each before its inner loops and before those that
       dominate it from outside.  Rewritten in that order, each still has the view's names. */
    void (*list)(ir_function *function, unsigned max_blocks, ir_loop_list *loops);
    /* How many of the edges from BLOCK leave LOOP, unreachable ones aside.  Reads nothing into the
       view. */
    unsigned (*exit_count)(const ir_loop *loop, const ir_block *block);
    /* Greater than that of each of the block's dominators. */
    unsigned (*rank)(const ir_block *block);
    source_place (*place)(const ir_loop *loop);

    /* The names in a load's address.  False unless it is a plain one, and they are tracked. */
    bool (*inputs)(const ir_node *load, ir_inputs *inputs);
    /* Whether two loads spell their place in the same way. */
    bool (*load_alike)(const ir_node *a, const ir_node *b);
    /* Lists the stores in LOOP that may change what LOAD reads.  False if anything else may, or if
       one of them is likely to. */
    bool (*overwriters)(const ir_loop *loop, const ir_node *load, ir_stores *stores);
    /* False unless the access is to *SIZE bytes at ADDRESS, modulo the size of memory. */
    bool (*address)(const ir_node *access, ir_sum *address, int64_t *size);
    /* Whether LOAD might fault, or give no value of its type, if it were made before LOOP. */
    bool (*may_fault)(const ir_loop *loop, const ir_node *load);
    /* Whether NODE does nothing that shows if the program stops just after it, a check aside. */
    bool (*is_silent)(const ir_node *node);
    /* Whether EXIT leads straight to the program's end, and nothing there reads a value of LOOP. */
    bool (*is_independent_failure)(const ir_loop *loop, const ir_edge *exit);

    /* The loop's own statements become the guarded version, so that later edits reach only that. */
    void (*rewrite)(const loop_rewrite *plan);
    /* Puts VALUE in place of NAME in what only a way along EXIT uses. */
    void (*set_exit_value)(const ir_edge *exit, const ir_node *name, const ir_expr *value);
    /* The loop goes round at most ROUNDS times for each entry. */
    void (*bound)(const ir_loop *loop, uint64_t iterations);
    /* For `verify`: makes the program trap if it goes round more often. */
    void (*assert_bound)(const ir_loop *loop, uint64_t iterations);
    /* Tells the user, through -fopt-info, what was done to the loop or why nothing was. */
    void (*remark)(const ir_loop *loop, bool is_done, const char *text);
} ir_loop_host;

#endif
