/* Remainders by numbers that are not powers of two, which known bits cannot express. */
#ifndef RANGER_RESIDUE_H
#define RANGER_RESIDUE_H

#include "gori/query.h"

/* Narrows RESULT, the range of the remainder NODE, by the dividend's residues.  For example, `i %
   3` is 0 if i starts at 0 and goes up by 6. */
range residue_of_remainder(range_query *query, ir_node *node, range result);

/* Every value is OFFSET plus a multiple of STRIDE. */
typedef struct progression {
    num stride, offset;
} progression;

/* Sets STEPS for the induction variable PHI, whose range is VALUES.  False unless its stride is one
   that known bits cannot express, and its offset is known. */
bool residue_of_counter(range_query *query, ir_node *phi, range values, progression *steps);
/* Moves the bounds of VALUES inwards to members of STEPS. */
range residue_snap(range values, const progression *steps);

#endif
