/* Remainders by numbers that are not powers of two, which known bits cannot express. */
#ifndef RANGER_RESIDUE_H
#define RANGER_RESIDUE_H

#include "gori/query.h"

/* The part of RESULT, the range of the remainder NODE, that the dividend's strides allow. */
range residue_of_remainder(range_query *query, ir_node *node, range result);

/* Every value is OFFSET plus a multiple of STRIDE. */
typedef struct progression {
    num stride, offset;
} progression;

/* False unless PHI, whose range is VALUES, moves through a loop by a stride worth keeping. */
bool residue_of_counter(range_query *query, ir_node *phi, range values, progression *steps);
/* Moves the bounds of VALUES inwards to members of STEPS. */
range residue_snap(range values, const progression *steps);

#endif
