/* How often a loop can go round, and how far that lets its variables move. */
#ifndef RANGER_TRIPS_H
#define RANGER_TRIPS_H

#include "gori/query.h"

/* The most times that the back edges of HEADER, which has been read, are taken for one entry; or -1
   if that is unknown.  NESTING is as for step_of_round. */
num trips_at_most(range_query *query, ir_block *header, unsigned nesting);
/* The part of VALUES, a sound range of PHI, that the loop's trips can reach. */
range trips_narrow(range_query *query, ir_node *phi, range values);

#endif
