/* Upper bounds on trip counts, and the ranges of induction variables that follow from them. */
#ifndef RANGER_TRIPS_H
#define RANGER_TRIPS_H

#include "gori/query.h"

/* An upper bound on how often the back edges of HEADER are taken each time that the loop is
   entered, or -1 if none is known.  HEADER has been read.  NESTING is as for step_of_iteration. */
num trips_at_most(range_query *query, ir_block *header, unsigned nesting);
/* Narrows VALUES, a sound range of PHI, to its initial value plus its step times the trip count. */
range trips_narrow(range_query *query, ir_node *phi, range values);

#endif
