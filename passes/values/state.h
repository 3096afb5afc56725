/* What the parts of ranger-values share.  passes/values/values.h has an overview. */
#ifndef RANGER_PASSES_VALUES_STATE_H
#define RANGER_PASSES_VALUES_STATE_H

#include "ir/values.h"
#include "passes/loops/plan.h"

/* One run of the pass. */
typedef struct value_pass {
    loop_pass loops;
    const ir_value_host *host;
    /* Some load reads a local array. */
    bool has_arrays;
    /* The range of each name with the contents of arrays, and of each array's elements. */
    map ranges, arrays;
    unsigned depth;
    /* By SSA version; see flows_into_address. */
    const bool *addressing;
    /* The blocks that a lane or a region has taken. */
    map taken;
} value_pass;

/* A guard, and what goes from the version behind it. */
typedef struct value_plan {
    /* Where it starts. */
    ir_block *top;
    check_refs checks;
    /* Exactly one of these is set. */
    const guarded_region *region;
    const ir_lane *lane;
    /* The loop's own exit, which a lane never takes. */
    const ir_check *exit;
} value_plan;

static inline bool is_overflow_check(const ir_check *check)
{
    return check->form == FORM_ARITHMETIC && overflow_is_checked(check->node->op.overflow) &&
           linear_takes_operation(check->node);
}

static inline bool check_is_open(const value_pass *self, const ir_check *check)
{
    return !map_get(&self->loops.removed, node_key(check->node));
}

/* A guard may test NAME where the program does not use it. */
static inline bool may_be_tested(value_pass *self, ir_node *name)
{
    return ir_is_stable_name(name) && name_is_surely_set(&self->loops, name);
}

/* What it costs to execute CHECK, in instructions.  An overflow check is one jump, but it also
   forces moves and rules out `lea`. */
static inline double check_cost(const ir_check *check)
{
    return check->form == FORM_ARITHMETIC ? 1.5 : 2;
}

/* contents.c */

/* The range of VALUE at POINT, given what local arrays hold.  Only for removing overflow checks. */
range contents_range(value_pass *self, ir_node *value, ir_point point);
bool contents_prove(value_pass *self, const ir_check *check);
/* The range of NODE, an operation or a branch, from those of its OPERANDS. */
range fold_over(const ir_node *node, const range *operands);

/* addressing.c.  Whether NAME may decide an address, a size or the outcome of a bounds check. */
bool flows_into_address(value_pass *self, const ir_node *name);

/* lanes.c and regions.c.  False if no guard pays. */
bool plan_lane(value_pass *self, const ir_loop *loop, value_plan *plan);
/* CHECKS has each block's check_refs by its order. */
bool plan_region(value_pass *self, ir_block *root, const check_refs *checks, value_plan *plan);

#endif
