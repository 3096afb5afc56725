/* What an edge or an assumption implies, solved backwards through definition chains. */
#ifndef RANGER_GORI_H
#define RANGER_GORI_H

#include "gori/query.h"

/* The part of BEFORE, NAME's range at the end of EDGE's source, that can lead along EDGE. */
range gori_on_edge(range_query *query, ir_edge *edge, ir_node *name, range before);
/* The part of BEFORE, NAME's range just before ASSUMPTION, for which that holds. */
range gori_assuming(range_query *query, ir_node *assumption, ir_node *name, range before);
/* The part of BEFORE, NAME's range at POINT, for which VALUE is AMONG those given. */
range gori_given(range_query *query, ir_node *value, range among, ir_point point, ir_node *name,
                 range before);

#endif
