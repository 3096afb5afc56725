/* Congruence: values that are equal because they are computed alike from equal values. */
#ifndef RANGER_CONGRUENCE_H
#define RANGER_CONGRUENCE_H

#include "gori/query.h"

/* Two integers or pointers of one type, or two nulls. */
typedef struct value_pair {
    ir_node *a, *b;
} value_pair;

/* Whether A and B, which are both defined at POINT, are equal there.  If PROVISO is given, they may
   differ in one pair of inputs, which is stored there: they are then equal if those are. */
bool congruent(range_query *query, ir_node *a, ir_node *b, ir_point point, value_pair *proviso);

#endif
