/* What a loop's variables hold in its first or its last iteration.

   The end of a range may never be reached.  Those iterations of a counted loop are, so a fault in
   one is as certain as one outside any loop. */
#ifndef RANGER_ITERATIONS_H
#define RANGER_ITERATIONS_H

#include "passes/warnings/guesses/address.h"

enum { MAX_LOOP_BLOCKS = 64 };

typedef struct loop_body {
    const ir_edge *entry, *back;
    /* The header comes first. */
    unsigned count;
    ir_block *blocks[MAX_LOOP_BLOCKS];
} loop_body;

/* False unless HEADER heads a loop that is small, and has one entry and one back edge. */
bool loop_body_of(ir_block *header, loop_body *body);
bool loop_body_has(const loop_body *body, const ir_block *block);

typedef enum { FIRST_ITERATION, LAST_ITERATION } which_iteration;

/* Each moves a value to that iteration of the counted loops that reach AT in all their
   iterations.  A variable whose step varies takes its least.  Each returns the innermost loop's
   exit test, or null if nothing has changed. */
const ir_node *form_in_iteration(viewpoint at, which_iteration which, linear *form);
const ir_node *address_in_iteration(viewpoint at, which_iteration which, address *place);

#endif
