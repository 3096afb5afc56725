/* Runs a function as it was written, and fails the test if an edit of the loop pass would have
   changed that run.

   Each guard is evaluated whenever its loop is entered, which tells whether the edited function
   would be in the fast version.  There, no dropped edge may be taken, no unchecked arithmetic may
   overflow, and no store may touch what the guard has loaded.  Latch bounds and exit values must be
   right, and a guard must compute nothing undefined. */
#ifndef RANGER_LOOP_REPLAY_H
#define RANGER_LOOP_REPLAY_H

#include "testsuite/unit/loop-host.h"

typedef struct loop_outcome {
    /* How often a guard was true, and false. */
    unsigned guards_passed, guards_failed;
    /* Iterations begun in a fast version. */
    unsigned fast_iterations;
    /* How many exit values were computed, and the last of them. */
    unsigned exit_values;
    num exit_value;
    /* How often a loop took its latch exactly as often as its bound allows. */
    unsigned bounds_reached;
    /* The run ended in a failed check. */
    bool has_trapped;
} loop_outcome;

/* ARGUMENTS are as for interpret_once. */
loop_outcome loop_replay(loop_trial *trial, const num *arguments);

#endif
