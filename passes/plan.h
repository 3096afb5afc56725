/* The edits that a pass has decided on.  They wait here until it has asked all its questions. */
#ifndef RANGER_PLAN_H
#define RANGER_PLAN_H

#include "passes/pass.h"

typedef enum {
    FOLD_BRANCH,
    PRUNE_SWITCH,
    REPLACE_NAME,
    REPLACE_OPERAND,
    REWRITE,
    PUBLISH,
} edit_kind;

typedef struct edit {
    edit_kind kind;
    /* REPLACE_OPERAND: which one. */
    unsigned operand;
    ir_node *node;
    /* The range that the edit rests on. */
    range values;
    /* FOLD_BRANCH: still carry out the comparison.  PRUNE_SWITCH: keep the fallback. */
    bool keeps;
    union {
        const ir_expr *expr;
        const bool *keep_case;
    };
} edit;

typedef struct edit_plan {
    const pass_context *pass;
    /* Starts each line of the dump. */
    const char *name;
    VECTOR(edit) edits;
} edit_plan;

/* Does nothing once the limit on edits is reached. */
void plan_add(edit_plan *plan, edit change);
/* Makes the edits in their order, and tells the dump and the user. */
void plan_apply(const edit_plan *plan);

#endif
