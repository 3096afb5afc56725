/* Differences modulo 2^precision, which need no proof that anything is free of wrapping.  A
   container's size is such a difference of two pointers. */
#ifndef RANGER_MODULAR_H
#define RANGER_MODULAR_H

#include "gori/relations/linear.h"

/* The values at POINT of A minus B, wrapped into TYPE, which has their precision.  They come from
   conditions on another difference that is the same but for a constant. */
range modular_difference(range_query *query, ir_node *a, ir_node *b, const range_type *type,
                         ir_point point);

#endif
