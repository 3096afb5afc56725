/* The report: what the passes did to each function, and which checks are left and why. */
#ifndef RANGER_PASSES_REPORT_REPORT_H
#define RANGER_PASSES_REPORT_REPORT_H

#include "passes/report/tally.h"
#include "passes/report/tokens.h"

/* What tells one compilation's records from another's. */
typedef struct report_origin {
    const char *directory, *output;
    /* Differs each time that the compiler runs. */
    const char *run;
} report_origin;

/* The report of one compilation.  It starts out zeroed. */
typedef struct report {
    /* If not, the findings serve only `explain` and -fopt-info. */
    bool is_wanted;
    /* A file for JSON lines, if IS_JSON. */
    int file;
    bool is_json;
    /* If set, this gets the words, and not standard error. */
    const line_sink *notes;
    /* Called with each tally that has checks left, if set. */
    void (*explain)(const function_tally *tally);
    report_origin origin;

    /* The errno of the first write that failed, or 0. */
    int failure;
    bool has_written;
    arena memory;
    map by_function;
    VECTOR(function_tally *) tallies;
    source_files files;
    /* For passes/report/failing.h: the place of each failure's branch, and what is known of it. */
    map guards, verdicts;
    /* The ids of the functions that had no failure before GCC could split them. */
    map faultless;

    /* For passes/report/survey.h, about the function that is being compiled: its findings, and the
       frequency that each check had before it was moved to a slow copy. */
    arena function_memory;
    map findings, guarded;
} report;

/* Makes the report append JSON lines to PATH.  False, with errno set, if it cannot. */
bool report_open(report *self, const char *path);
/* The tally of the function that KEY stands for.  NAME is copied. */
function_tally *report_tally(report *self, unsigned key, const char *name, source_place place);
/* Notes what was done to a loop, or why nothing was.  TEXT is copied. */
void report_loop(function_tally *tally, source_place place, bool is_done, const char *text);
/* Notes that CHECK now runs only in a slow copy, when a guard fails. */
void report_guarded(function_tally *tally, const ir_check *check);

/* Writes the function's tally, unless there is nothing to say, and clears it.  DUMP may be null. */
void report_write(function_tally *tally, FILE *dump);
/* Writes the tallies of functions that were inlined everywhere, or that LTO compiles later.  If the
   JSON file has had no line yet it gets BLANK, which supersedes those of an earlier build. */
void report_finish(report *self, function_tally *blank);

#endif
