/* The three warning passes, as the plugin sees them.

   Each runs twice.  The first instance judges every call as it was written.  The second, after
   inlining, looks again only at calls that the first left undecided. */
#ifndef RANGER_WARNING_H
#define RANGER_WARNING_H

#include "ir/diagnostics.h"

/* As the command line and pragmas have set them.  A limit of PTRDIFF_MAX is the default one. */
typedef struct warning_settings {
    int overflow_level, truncation_level;
    bool any_alloca, overlaps, host_checks_bounds;
    num alloca_limit, vla_limit;
} warning_settings;

/* One compilation.  The host zeroes it and fills in the settings. */
typedef struct warning_state {
    warning_settings settings;
    arena memory;
    map sites;
    /* Whether the second instances have anything to do. */
    bool has_unfinished_sites;
} warning_state;

typedef struct warning_pass warning_pass;
extern const warning_pass walloca_pass, wrestrict_pass, sprintf_pass;

/* One instance of a pass on one function. */
typedef struct warning_job {
    const warning_pass *pass;
    warning_state *unit;
    /* Has the reader of ir/guesses.h. */
    ir_function *function;
    const ir_reporter *reporter;
    bool is_after_inlining;
    /* The first instance ran in another process, as under LTO. */
    bool has_no_history;
    FILE *dump;
    /* Null at first. */
    struct warning_run *run;
} warning_job;

bool warning_is_wanted(const warning_pass *pass, const warning_settings *settings);
/* Whether the second instance must pass a call at SITE to warning_judge. */
bool warning_revisits(const warning_state *unit, const warning_pass *pass, call_site site);
void warning_judge(warning_job *job, ir_node *call);
/* Says in notes what is known of the variables in the STATEMENTS of one line.  Needs no pass. */
void warning_explain_line(warning_job *job, ir_node *const *statements, unsigned count);

#endif
