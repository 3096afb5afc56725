/* The linear facts that dominating tests give about a name.  Facts are stored, not closed over. */
#ifndef RANGER_GUARDS_H
#define RANGER_GUARDS_H

#include "gori/relations/linear.h"

typedef struct guard {
    linear form;
    /* FORM is not zero; otherwise it is not negative. */
    bool is_nonzero;
    /* Where its test is; null for a hypothesis. */
    const ir_block *block;
    const struct guard *next;
} guard;

/* Keeps the facts of each test once they are worked out.  A zeroed store needs only its query. */
typedef struct guard_store {
    range_query *query;
    map by_edge, by_assumption;
    /* The steps that failed searches have taken beyond their allowance; see gori/relations/prove.h.
     */
    unsigned debt;
    bool is_thrifty;
    /* For a path: the facts of its own tests, and the store that has those from before it. */
    const guard *given;
    struct guard_store *outer;
} guard_store;

enum { MAX_GUARDS = 16, MAX_JOINS = 4 };

typedef struct guard_list {
    unsigned count, join_count;
    const guard *guards[MAX_GUARDS];
    /* Blocks where ways meet on which different things are known. */
    ir_block *joins[MAX_JOINS];
} guard_list;

/* Adds to LIST what holds at POINT by the tests that depend on NAME, nearest first.  Looks at no
   more than REACH of them.  Facts about a single name are left to its range. */
void guards_gather(guard_store *store, ir_node *name, ir_point point, unsigned reach,
                   guard_list *list);
/* Adds FACTS and those linked to it, likewise. */
void guards_add(const guard *facts, guard_list *list);
/* What holds on EDGE by its own test, facts about a single name included. */
const guard *guards_of_edge(guard_store *store, ir_edge *edge);

#endif
