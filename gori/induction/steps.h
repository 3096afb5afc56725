/* The steps of induction variables.  An inner loop contributes its own step times its trip
   count. */
#ifndef RANGER_STEPS_H
#define RANGER_STEPS_H

#include "gori/query.h"

/* What one iteration adds to a PHI in the loop header, modulo 2^precision. */
typedef struct loop_step {
    interval amount;
    /* Every amount is a multiple of this; 0 if the amount is always 0. */
    num stride;
    /* No operation on the way can wrap, so the sum is exact. */
    bool is_exact;
} loop_step;

/* False if some iteration sets PHI in any other way than by adding to it.  NESTING is the number of
   outer loops whose steps are being computed, and limits the recursion. */
bool step_of_iteration(range_query *query, ir_node *phi, unsigned nesting, loop_step *step);
/* What is added to PHI to give VALUE, within one iteration and with no inner loop in between. */
bool step_between(range_query *query, ir_node *phi, ir_node *value, loop_step *step);
/* The least distance between the operands of the comparison TEST, where they differ.  It is more
   than 1 if their low bits agree.  A pointer's type says nothing, as the end of a buffer may lie
   within an element. */
num step_spacing(range_query *query, const ir_node *test);
/* Turns STEP into the total that 0 to TRIPS iterations add. */
void step_repeat(arena *memory, loop_step *step, num trips);

#endif
