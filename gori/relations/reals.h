/* Orders between floating values, from dominating comparisons and from operators that keep them.

   Rounding is monotonic, but it may make two results equal, so arithmetic keeps only weak orders.
   Nothing is known of a format with excess precision, where a value may change when it is
   spilled. */
#ifndef RANGER_RELATIONS_REALS_H
#define RANGER_RELATIONS_REALS_H

#include "gori/query.h"

/* The orders in which A and B, of one floating type, may stand at POINT. */
relation reals_order(range_query *query, ir_node *a, ir_node *b, ir_point point);
/* Narrows VALUES, the range of the floating operation NODE at POINT, by the order of its operands.
   For example, `b - a` is not negative if `a < b`. */
range reals_narrow(range_query *query, ir_node *node, ir_point point, range values);

#endif
