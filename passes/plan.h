/* The edits that a pass has decided on.  They wait here until it has made all its queries. */
#ifndef RANGER_PASSES_PLAN_H
#define RANGER_PASSES_PLAN_H

#include "passes/pass.h"

typedef enum {
    FOLD_BRANCH,
    PRUNE_SWITCH,
    REPLACE_NAME,
    REPLACE_OPERAND,
    /* The same, and also in every statement that the node dominates. */
    REPLACE_FROM_HERE,
    /* Replaces a pointer where a branch has found it equal to a constant address. */
    REPLACE_BY_ADDRESS,
    REWRITE,
    REFOLD,
    /* Replaces a load by the value that it is known to equal. */
    REUSE_VALUE,
    REMOVE_CHECK,
    ALLOW_EARLY_LOAD,
    MAKE_RARE,
    SHIELD,
    PUBLISH,
} edit_kind;

typedef struct edit {
    edit_kind kind;
    /* Which operand to replace. */
    unsigned operand;
    ir_node *node;
    /* The range that the edit rests on. */
    range values;
    /* For PRUNE_SWITCH. */
    bool keeps_fallback;
    union {
        const ir_expr *expr;
        const interval *keep_case;
        const ir_check *check;
        ir_edge *edge;
        const local_ranges *ranges;
    };
} edit;

typedef struct edit_plan {
    const pass_context *pass;
    /* Starts each line of the dump. */
    const char *name;
    VECTOR(edit) edits;
} edit_plan;

edit_plan plan_new(const pass_context *pass, const char *name);
/* Does nothing once the limit on edits is reached. */
void plan_add(edit_plan *plan, edit change);
/* Makes the edits in their order, and tells the dump, the report and the user. */
void plan_apply(edit_plan *plan);

#endif
