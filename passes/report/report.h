/* ranger-report: what the passes did to each function, and which checks are left and why. */
#ifndef RANGER_PASSES_REPORT_REPORT_H
#define RANGER_PASSES_REPORT_REPORT_H

#include "passes/pass.h"

/* The report of one compilation.  A zeroed one prints plain text to standard error. */
typedef struct report {
    arena memory;
    /* A file for JSON lines, if IS_JSON. */
    int file;
    bool is_json;
    /* The errno of the first write that failed, or 0. */
    int failure;
    map by_function;
    VECTOR(function_tally *) tallies;
} report;

/* Makes the report append JSON lines to PATH.  False, with errno set, if it cannot. */
bool report_open(report *self, const char *path);
/* The tally of the function that KEY stands for.  NAME and PLACE are copied. */
function_tally *report_tally(report *self, unsigned key, const char *name, source_place place);
/* Notes what was done to a loop, or why nothing was.  PLACE and TEXT are copied. */
void report_loop(function_tally *tally, source_place place, bool is_done, const char *text);
/* Notes that CHECK now runs only in a loop's slow copy, when the loop's guard fails. */
void report_guarded(function_tally *tally, const ir_check *check);

/* At STAGE_LATE, lists the checks that are left, before GCC lowers them to plain code.  At
   STAGE_FINAL, writes the function's tally and clears it. */
void report_run(const pass_context *pass);
/* Writes the tallies of functions that were inlined everywhere, or that LTO compiles later. */
void report_finish(report *self);

#endif
