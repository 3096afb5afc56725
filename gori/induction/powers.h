/* Values that only ever double, such as a buffer's capacity. */
#ifndef RANGER_POWERS_H
#define RANGER_POWERS_H

#include "gori/query.h"

/* Narrows VALUES, the range of a PHI in a loop header, if the loop only multiplies it by constants.
 */
range powers_narrow(range_query *query, ir_node *phi, range values);
/* Narrows RESULT, the range of the AND NODE, which is 0 if it is `x & (x - 1)` of such a power. */
range powers_of_mask(ir_node *node, range result);

#endif
