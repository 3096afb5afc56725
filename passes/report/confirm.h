/* Makes the list of checks agree with the machine code.

   After the survey, GCC still merges identical code, copies blocks, unrolls loops and deletes
   tests.  An instruction keeps the site of its statement through all that, so the instructions that
   have a check's site say how many copies of it there are, and how often they run. */
#ifndef RANGER_REPORT_CONFIRM_H
#define RANGER_REPORT_CONFIRM_H

#include "passes/report/report.h"

/* A conditional jump to a failure, or a call. */
typedef struct machine_test {
    /* See site_of in ir/source.h.  The second is that of a jump's failure, or 0. */
    uint64_t site, failure_site;
    bool is_call;
    double frequency;
    /* Negative without a profile. */
    int64_t count;
} machine_test;

typedef VECTOR(machine_test) machine_test_list;

/* TESTS are those of the function as first expanded, which show how many one check takes. */
void confirm_expansion(function_tally *tally, machine_test_list *tests);
/* TESTS are those of the final code.  Leaves the most important check first. */
void confirm_checks(function_tally *tally, machine_test_list *tests);

#endif
