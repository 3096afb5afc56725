/* The jump threader: sends the paths on which a test's outcome is known past that test, through
   copies of the blocks on the way. */
#ifndef RANGER_THREAD_H
#define RANGER_THREAD_H

#include "ir/copy.h"
#include "passes/pass.h"

typedef struct thread_options {
    const ir_copier *copier;
    /* What may be copied to get past one test, and past one switch of a state machine. */
    unsigned test_size, machine_size;
    /* Blocks copied for one path, and blocks looked at in the search from one test or one edge. */
    unsigned path_blocks, search_steps;
    /* Frequencies were counted in a run, and not guessed. */
    bool is_profile_measured;
} thread_options;

void thread_run(const pass_context *pass, const thread_options *options);

#endif
