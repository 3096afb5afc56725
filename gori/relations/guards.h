/* Guards: the linear facts that dominating conditions give about a name.  They are stored as they
   are, without their transitive closure. */
#ifndef RANGER_GUARDS_H
#define RANGER_GUARDS_H

#include "gori/relations/linear.h"

typedef struct guard {
    linear form;
    /* If set, the fact is `FORM != 0`; otherwise it is `FORM >= 0`. */
    bool is_nonzero;
    /* The block of its condition; null for an induction hypothesis. */
    const ir_block *block;
    /* The comparison that it comes from; null for an induction hypothesis. */
    const ir_node *test;
    const struct guard *next;
} guard;

/* Caches the facts of each condition.  A zeroed store needs only QUERY set. */
typedef struct guard_store {
    range_query *query;
    map by_edge, by_assumption;
    /* The steps that failed searches have taken beyond their allowance; see gori/relations/prove.h.
     */
    unsigned debt;
    bool is_thrifty;
    /* For a path (cache/path.h): the facts of its own conditions, and the store that has those from
       before it. */
    const guard *given;
    struct guard_store *outer;
} guard_store;

enum { MAX_GUARDS = 16, MAX_JOINS = 4 };

typedef struct guard_list {
    unsigned count, join_count;
    const guard *guards[MAX_GUARDS];
    /* Dominating joins whose incoming edges may have different facts. */
    ir_block *joins[MAX_JOINS];
} guard_list;

/* Adds to LIST the facts at POINT from the conditions that depend on NAME, nearest first.  Looks at
   no more than REACH of them.  Facts about a single name are left out, as its range has them. */
void guards_gather(guard_store *store, ir_node *name, ir_point point, unsigned reach,
                   guard_list *list);
/* Adds the linked list FACTS, again without those about a single name. */
void guards_add(const guard *facts, guard_list *list);
/* The facts that EDGE's own condition gives, including those about a single name. */
const guard *guards_of_edge(guard_store *store, ir_edge *edge);

#endif
