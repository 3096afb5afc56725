/* The jump threader: where a branch's outcome is known on some path, copies that path's blocks so
   that it bypasses the branch. */
#ifndef RANGER_THREAD_H
#define RANGER_THREAD_H

#include "ir/copy.h"
#include "passes/pass.h"

typedef struct thread_options {
    const ir_copier *copier;
    /* The size that may be copied to bypass one branch, and one switch of a state machine. */
    unsigned test_size, machine_size;
    /* Blocks copied for one path, and blocks looked at in the search from one test or one edge. */
    unsigned path_blocks, search_steps;
    /* The profile comes from a run, and is not guessed. */
    bool is_profile_measured;
} thread_options;

void thread_run(const pass_context *pass, const thread_options *options);

#endif
