/* GORI, as in GCC's Ranger: what an edge or an assumption implies about a name, found by solving
   backwards through definition chains. */
#ifndef RANGER_GORI_H
#define RANGER_GORI_H

#include "gori/query.h"

/* Narrows BEFORE, NAME's range at the end of EDGE's source, to the values that can take EDGE. */
range gori_on_edge(range_query *query, ir_edge *edge, ir_node *name, range before);
/* Narrows BEFORE, NAME's range just before ASSUMPTION, to the values that satisfy it. */
range gori_assuming(range_query *query, ir_node *assumption, ir_node *name, range before);
/* Narrows BEFORE, NAME's range at POINT, to the values for which VALUE lies in AMONG. */
range gori_given(range_query *query, ir_node *value, range among, ir_point point, ir_node *name,
                 range before);

#endif
