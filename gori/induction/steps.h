/* What a loop adds to its variables.  An inner loop adds its own step times its trips. */
#ifndef RANGER_STEPS_H
#define RANGER_STEPS_H

#include "gori/query.h"

/* What one round of a loop adds to a PHI of its header, modulo 2^precision. */
typedef struct loop_step {
    interval amount;
    /* Every amount is a multiple of this; 0 if the amount is always 0. */
    num stride;
    /* No operation on the way can wrap, so the sum is exact. */
    bool is_exact;
} loop_step;

/* False if some round sets PHI in another way.  NESTING counts the outer loops whose steps wait for
   this one. */
bool step_of_round(range_query *query, ir_node *phi, unsigned nesting, loop_step *step);
/* What is added on the way from PHI to VALUE, in one round and past no inner loop. */
bool step_between(range_query *query, ir_node *phi, ir_node *value, loop_step *step);
/* Makes STEP what up to TRIPS rounds of it add. */
void step_repeat(arena *memory, loop_step *step, num trips);

#endif
