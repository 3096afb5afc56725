/* The interface of a warning pass: a function that judges one call, and what it is given for
   that. */
#ifndef RANGER_JUDGE_H
#define RANGER_JUDGE_H

#include "cache/ranger.h"
#include "passes/warnings/guesses/address.h"
#include "passes/warnings/guesses/callers.h"
#include "passes/warnings/warning.h"

enum { REMEMBERED_PIECES = 12 };

/* The most that each piece of a call's format could write, before inlining.  Afterwards, the
   conditions that showed it may no longer be visible. */
typedef struct output_limits {
    unsigned piece_count;
    num most[REMEMBERED_PIECES];
} output_limits;

typedef struct warning_run {
    /* Uses ranger_tightest while IS_THOROUGH. */
    range_query query;
    ranger *engine;
    bool is_thorough, is_after_inlining;
    unsigned visits_left;
    /* At most one is set: the limits to record for this call, or those recorded before inlining. */
    output_limits *new_limits;
    const output_limits *old_limits;
    /* A judge sets this to be run again for each of those callers.  Then CALLER is the call. */
    caller_choice wanted_callers;
    const ir_node *caller;
    const warning_settings *settings;
    ir_function *function;
    const ir_reporter *reporter;
} warning_run;

typedef enum {
    VERDICT_IGNORED,
    VERDICT_SAFE,
    VERDICT_OPEN,
    /* Undecided, unless the call is judged separately for each value of a pointer that is a PHI. */
    VERDICT_BY_CASES,
    VERDICT_WARNED
} verdict;

struct warning_pass {
    /* The position of its bit in a site_record of warning.c. */
    unsigned number;
    warning_option option;
    verdict (*judge)(warning_run *run, ir_node *call);
};

/* A judge calls this before it warns.  If it is false, the judge returns VERDICT_WARNED without
   warning, and is then run again with the best ranges that the engine can find. */
static inline bool warning_is_confirmed(const warning_run *run)
{
    return run->is_thorough;
}

/* The job's run, ready for one more statement. */
warning_run *warning_begin(warning_job *job);
/* Whether CALL may be reached.  Also marks dead edges, so that later ranges leave them out. */
bool warning_reaches(ranger *engine, const ir_node *call);
/* Whether FORM is known not to be negative before CALL. */
bool warning_shows(warning_run *run, const ir_node *call, const linear *form);

#endif
