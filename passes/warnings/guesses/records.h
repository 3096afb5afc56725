/* The members of a structure that has been copied, or returned by value. */
#ifndef RANGER_RECORDS_H
#define RANGER_RECORDS_H

#include "cache/ranger.h"
#include "passes/warnings/guesses/address.h"

/* SIZE bytes at OFFSET into a structure, read as TYPE. */
typedef struct record_member {
    num offset, size;
    const range_type *type;
} record_member;

/* What LOAD reads from a local structure.  QUERY asks ENGINE, here and below. */
range record_member_loaded(ranger *engine, range_query *query, const ir_node *load);
/* MEMBER of the structure that EXIT returns. */
range record_member_returned(ranger *engine, range_query *query, const ir_node *exit,
                             record_member member);

#endif
