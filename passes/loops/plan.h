/* The edits that ranger-loops plans for one loop, and the functions that plan them. */
#ifndef RANGER_PASSES_LOOPS_PLAN_H
#define RANGER_PASSES_LOOPS_PLAN_H

#include "passes/loops/scope.h"

typedef struct exit_value {
    ir_edge *exit;
    ir_node *name;
    const ir_expr *value;
} exit_value;

typedef struct hoisted_load {
    ir_node *load, *copy;
} hoisted_load;

typedef struct loop_plan {
    /* Exits that are never taken, and checks that never fail. */
    check_refs needless;
    VECTOR(exit_value) exit_values;
    bool is_bounded;
    uint64_t latch_bound;

    loop_rewrite rewrite;
    /* The checks that the fast version drops, and the other branches that it folds.  Each of those
       is described as a check that fails along the edge that is not taken. */
    check_refs checks, tests;
    VECTOR(hoisted_load) loads;
} loop_plan;

/* The middle of a split loop: in the iterations from FIRST up to END, each of TESTS has a known
   outcome. */
typedef struct loop_middle {
    const poly *first, *end;
    check_refs tests;
    /* The first this many of TESTS tell the borders from the middle.  The others are exits. */
    unsigned border_count;
} loop_middle;

/* counts.c.  Plans what needs no guard: needless exits, exit values and the latch bound. */
void plan_exits(version_scope *scope, loop_plan *plan);
/* Predication: for each of CHECKS, the guard fails at once if that check would be the first exit
   taken.  The loop needs no copy.  Removes all of CHECKS, or returns false. */
bool plan_predicates(version_scope *scope, const check_refs *checks, loop_plan *plan);
/* The branch at EDGE's source, as a check that fails along EDGE. */
const ir_check *check_against(version_scope *scope, ir_edge *edge);

/* split.c.  False if the loop has no borders. */
bool split_find(version_scope *scope, loop_middle *middle);
bool split_write(version_scope *scope, const loop_middle *middle, loop_rewrite *plan);

/* version.c.  Returns why the loop is left as it is, or null. */
const char *plan_version(loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                         loop_plan *plan);
/* In the host's estimate of instructions. */
unsigned block_size(const loop_pass *owner, const ir_block *block);
/* The cost of one execution of BLOCK.  The target of a failed check is taken never to run. */
unsigned block_time(const loop_pass *owner, ir_block *block);
typedef double trip_estimator(void *context, const ir_loop *loop);
/* How often BLOCK runs in one iteration of the scope's loop.  TRIPS is asked about inner loops. */
double frequency_in_iteration(version_scope *scope, const ir_block *block, trip_estimator *trips,
                              void *context);
/* Adds LOOP's size, in the host's estimate of instructions, to *SIZE. */
bool loop_can_be_copied(const loop_pass *owner, const ir_loop *loop, unsigned *size);
/* Adds the loads that the guard hoists to the plan. */
void plan_loads(version_scope *scope, loop_plan *plan);

/* dump.c */
void dump_exits(FILE *out, version_scope *scope);
void dump_conditions(FILE *out, const version_scope *scope);

#endif
