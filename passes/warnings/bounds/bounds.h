/* ranger-bounds, as the plugin sees it.

   The pass looks for a witness: a loop's iteration, the last value that a guard lets through, or a
   constant, with which a statement goes out of bounds.  That search is cheap and is made for every
   statement that might have one.  The few that do are examined again in a fresh view, where the
   engine and the conditions on the way may refute the witness.

   On the code as written, a witness that survives is reported.  After inlining, the same search
   only grades statements, for the filter of GCC's own warnings (filter.h). */
#ifndef RANGER_BOUNDS_H
#define RANGER_BOUNDS_H

#include "ir/diagnostics.h"
#include "passes/warnings/bounds/host.h"

/* The search tries the edges of no larger join. */
enum { BOUNDS_MAX_EDGES = 8 };

/* In ascending order of what speaks against a statement. */
typedef enum {
    /* It cannot be reached. */
    GRADE_DEAD,
    /* Nothing in the program leads it out of bounds. */
    GRADE_NO_EVIDENCE,
    /* There is a witness, which is neither refuted nor known to reach the statement. */
    GRADE_SUSPECT,
    GRADE_FAULTY,
} bounds_grade;

/* The texts are quoted as ir/diagnostics.h requires, and last for the whole compilation. */
typedef struct bounds_finding {
    bounds_option option;
    /* The host's statement that is at fault, and the call that leads there from another function;
       or null. */
    void *statement, *call;
    const char *message, *note;
    /* GCC can see such a fault only in its own copies of the loop's body. */
    bool needs_iteration;
} bounds_finding;

/* One compilation.  The host zeroes it and fills in the first two fields. */
typedef struct bounds_unit {
    num allocation_limit;
    /* -Warray-bounds=2. */
    bool is_strict;
    arena memory;
    /* See demands.h. */
    map demands;
} bounds_unit;

/* One view of one function.  The host zeroes it and fills in all but the last field. */
typedef struct bounds_job {
    bounds_unit *unit;
    ir_function *function;
    const bounds_host *host;
    const ir_reporter *reporter;
    /* As callee_id gives it, if the function's demands on its callers are wanted; otherwise 0. */
    unsigned own_id;
    bool is_after_inlining;
    struct analysis *analysis;
} bounds_job;

/* Whether STATEMENT has a witness, and so deserves bounds_examine.  Records its demands. */
bool bounds_suspects(bounds_job *job, ir_node *statement);
/* JOB is another than that of bounds_suspects.  Before inlining, sets FINDING for GRADE_FAULTY. */
bounds_grade bounds_examine(bounds_job *job, ir_node *statement, bounds_finding *finding);

/* Whether the pass knows the buffers of the function with that library_name, and whether their
   length is among its arguments. */
bool bounds_knows_function(const char *name);
bool bounds_knows_length(const char *name);
/* Whether calls of the function ID have something to check. */
bool bounds_has_demands(const bounds_unit *unit, unsigned id);

#endif
