/* Guards that stand in another function: what a call says of its
   arguments by returning, and by the sign of its result. */
#ifndef RANGER_ADMITTED_H
#define RANGER_ADMITTED_H

#include "cache/ranger.h"
#include "gori/query.h"
#include "ir/guesses.h"

typedef enum { ADMITS_VALUE, ADMITS_POINTEE, ADMITS_LENGTH } admission_kind;

typedef struct admission admission;

/* What CALLEE admits, as a list in POOL.  Its dead edges have been marked. */
const admission *admissions_of(ir_function *callee, range_query *query, range_pool *pool);

/* Each gives the part of VALUES that the calls before it have let through. */
range admitted_value(ranger *self, ir_node *name, ir_point point, range values);
range admitted_pointee(ranger *self, const ir_node *load, range values);
/* The lengths that CALL leaves or lets through to POINT, of the string that is its ARGUMENT; null
   if they are unknown. */
range admitted_length(range_query *query, ir_node *call, unsigned argument, ir_point point);

#endif
