/* Guards that are in another function.  An admission is what a call implies about an argument by
   returning at all, and by the sign of its result.  After `if (!is_valid(n)) return;` n has only
   the values for which is_valid returns nonzero. */
#ifndef RANGER_ADMITTED_H
#define RANGER_ADMITTED_H

#include "cache/ranger.h"
#include "gori/query.h"
#include "ir/guesses.h"

typedef enum {
    ADMITS_VALUE,
    ADMITS_POINTEE,
    ADMITS_LENGTH,
    /* The callee appends to the string, or makes it a copy of an unknown one. */
    ADMITS_GROWTH,
    ADMITS_COPY
} admission_kind;

typedef struct admission admission;

/* CALLEE's admissions, as a list in POOL.  Its dead edges have been marked. */
const admission *admissions_of(ir_function *callee, range_query *query, range_pool *pool);

/* Each narrows VALUES by the admissions of earlier calls. */
range admitted_value(ranger *self, ir_node *name, ir_point point, range values);
range admitted_pointee(ranger *self, const ir_node *load, range values);
/* The possible lengths at POINT of the string that is CALL's ARGUMENT, as the callee has written or
   tested it; or for ADMITS_GROWTH, of what the callee has appended.  Null if they are unknown. */
range admitted_length(range_query *query, ir_node *call, admission_kind kind, unsigned argument,
                      ir_point point);

#endif
