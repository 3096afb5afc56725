/* How often a loop can go round, and how far that lets its variables move. */
#ifndef RANGER_TRIPS_H
#define RANGER_TRIPS_H

#include "gori/query.h"

/* What one round of a loop adds to a PHI of its header, modulo 2^precision. */
typedef struct loop_step {
    interval amount;
    /* Every amount is a multiple of this; 0 if the amount is always 0. */
    num stride;
    /* No operation on the way can wrap, so the sum is exact. */
    bool is_exact;
} loop_step;

/* False if some round sets PHI in another way. */
bool trips_step(range_query *query, ir_node *phi, loop_step *step);
/* The most times that HEADER's back edges are taken for one entry, or -1 if that is unknown. */
num trips_at_most(range_query *query, ir_block *header);
/* The part of VALUES, a sound range of PHI, that the loop's trips can reach. */
range trips_narrow(range_query *query, ir_node *phi, range values);

#endif
