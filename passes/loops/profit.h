/* One way to version a loop, and whether it pays. */
#ifndef RANGER_PASSES_LOOPS_PROFIT_H
#define RANGER_PASSES_LOOPS_PROFIT_H

#include "passes/loops/plan.h"

typedef struct attempt {
    version_scope scope;
    /* The checks that the guard removes, and those that are proved without it. */
    check_refs guarded, proved;
    loop_middle middle;
    bool has_unreadable;
    /* Why the attempt is of no use, or else its code and the time that it saves. */
    const char *obstacle;
    loop_rewrite rewrite;
    double gain;
} attempt;

/* Writes the guard for the loop's CHECKS, and sets the gain.  Returns why the guard is not worth
   having, or null.  No search may follow. */
const char *attempt_assess(attempt *a, const check_refs *checks, bool may_peel);
/* Whether each iteration tests data that may end the loop, as in a search.  Such loops often end
   at once. */
bool may_end_at_once(version_scope *scope);
bool has_condition(const version_scope *scope, condition_kind kind);
/* These take a fixed load.  Whether the loop as written makes it again and again, and whether the
   guard makes it instead. */
bool load_is_repeated(version_scope *scope, ir_node *load);
bool load_is_hoisted(version_scope *scope, ir_node *load);

#endif
