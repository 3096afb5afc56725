/* Finds the checks that fail whenever they are reached.

   GCC folds the branch of such a check, which leaves only the call that reports it.  Jump threading
   and unrolling leave the same of a check that fails on some paths only, and those paths may be
   impossible.  So a check is judged as written and just after each round of inlining, before its
   function is threaded or unrolled. */
#ifndef RANGER_REPORT_FAILING_H
#define RANGER_REPORT_FAILING_H

#include "cache/ranger.h"
#include "passes/report/report.h"

/* Runs after each round of inlining. */
void failing_watch(const pass_context *pass);
/* Runs after the early passes.  A branch that they have removed may have been threaded. */
void failing_excuse(const pass_context *pass);

/* A function's checks and failure calls, and a ranger that has marked its dead blocks. */
typedef struct check_scan {
    report *report;
    ranger *engine;
    ir_check_list checks, failures;
    /* The blocks that run in every call, unless a check fails. */
    map always_run;
    map failing_edges;
    /* The failure calls that one of CHECKS leads to, and those that still have their own branch. */
    map led_to, guarded;
} check_scan;

/* False if there are no checks and no failures. */
bool failing_scan(const pass_context *pass, check_scan *scan);
/* The one block that follows BLOCK unless a check fails or a call throws; or null. */
ir_block *failing_next_block(const check_scan *scan, ir_block *block);
/* CHECK is one of the scan's checks or failures. */
bool failing_is_certain(const check_scan *scan, const ir_check *check);
/* What was found when CHECK was first seen to fail, or null. */
const finding *failing_as_first_seen(const check_scan *scan, const ir_check *check);
/* Whether a call reports a check whose own branch is gone. */
bool failing_has_lost_guard(const check_scan *scan, const ir_node *call);

#endif
