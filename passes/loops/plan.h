/* What ranger-loops has decided for one loop, and the parts that decide. */
#ifndef RANGER_PASSES_LOOPS_PLAN_H
#define RANGER_PASSES_LOOPS_PLAN_H

#include "passes/loops/scope.h"

typedef VECTOR(const ir_check *) check_refs;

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
    /* What goes behind the guard.  A test that is no check stands here as one. */
    check_refs checks, tests;
    VECTOR(hoisted_load) loads;
} loop_plan;

/* The rounds from FIRST up to END take the same way at each of TESTS. */
typedef struct loop_middle {
    const poly *first, *end;
    check_refs tests;
    /* This many tests come first.  The others are exits. */
    unsigned border_count;
} loop_middle;

/* counts.c.  The scope has no guard. */
void plan_exits(version_scope *scope, loop_plan *plan);
/* Tests before the loop whether one of CHECKS will be its first exit.  All go, or none. */
bool plan_predicates(version_scope *scope, const check_refs *checks, loop_plan *plan);
/* The branch before EDGE, as a check that fails along it. */
const ir_check *check_against(version_scope *scope, ir_edge *edge);

/* split.c.  False if the loop has no borders. */
bool split_find(version_scope *scope, loop_middle *middle);
bool split_write(version_scope *scope, const loop_middle *middle, loop_rewrite *plan);

/* version.c.  Returns why the loop is left as it is, or null. */
const char *plan_version(loop_pass *owner, const ir_loop *loop, const check_refs *checks,
                         loop_plan *plan);
/* Moves the loads that the guard makes into the plan. */
void plan_loads(version_scope *scope, loop_plan *plan);

/* dump.c */
void dump_exits(FILE *out, version_scope *scope);
void dump_conditions(FILE *out, const version_scope *scope);

#endif
