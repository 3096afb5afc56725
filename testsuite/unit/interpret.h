/* Runs a function in memory on many inputs, and keeps what each visit of each block saw.

   A name keeps its value from its definition to the end of any block that it dominates, so one
   snapshot tells about every place in the block that the visit reached. */
#ifndef RANGER_INTERPRET_H
#define RANGER_INTERPRET_H

#include "testsuite/unit/host.h"

typedef struct visit {
    const host_block *block;
    /* The last position that it got to; the statement there did not end. */
    unsigned reached;
    /* Null if the run ended in this block. */
    const host_edge *left_by;
    /* By the names' ids. */
    const num *values;
} visit;

typedef VECTOR(visit) visit_list;

typedef struct trace {
    /* By the blocks' ids. */
    visit_list *visits;
    /* All visits in their order.  Each run begins with the entry block. */
    visit_list history;
    /* A discarded run met undefined behaviour, a trap or a false assumption.  The runs that neither
       returned nor were discarded took too long. */
    unsigned runs, returned, discarded;
} trace;

/* The trace lives in the function's pool. */
trace interpret(host_function *function, uint64_t seed);
/* One run of at most VISIT_LIMIT blocks.  ARGUMENTS has a value for each parameter, and then the
   value that every load reads.  Each is reduced to its type. */
trace interpret_once(host_function *function, const num *arguments, unsigned visit_limit);

/* VALUE is a constant, or a name that is defined on the way to where SEEN got. */
static inline num visit_value(const visit *seen, const host_value *value)
{
    return value->id ? seen->values[value->id] : value->number;
}

#endif
