/* What a function needs of its arguments.

   A need that depends only on parameters, and that arises in every call that passes some tests of
   them, becomes a need of each call.  The host visits callees first, so demands travel up any
   number of calls, and no callee is looked at twice. */
#ifndef RANGER_BOUNDS_DEMANDS_H
#define RANGER_BOUNDS_DEMANDS_H

#include "passes/warnings/bounds/paths.h"

enum { MAX_PARAMETERS = 8 };

typedef struct parameter_form {
    num constant;
    int64_t factors[MAX_PARAMETERS];
} parameter_form;

typedef struct demand {
    need_kind kind;
    /* The host's statement that has the need, and the library function that it calls, or null. */
    void *statement;
    const char *function;
    /* As in a need. */
    parameter_form start, size;
    bool has_room;
    ir_array array;
    int64_t element_size;
    /* The loop's iteration in which the need arises; 0 if there is no loop. */
    parameter_form iteration;
    unsigned loop_line;
    /* Each compares with 0, as for slack_of. */
    unsigned test_count;
    parameter_form tests[MAX_PRECONDITIONS];
    relation orders[MAX_PRECONDITIONS];
    const char *parameter_names[MAX_PARAMETERS];
    struct demand *next;
} demand;

bool is_made_of_parameters(const linear *form);
/* Records WANTED under W as a demand of the current function, if it is one. */
void offer_demand(analysis *a, const need *wanted, const witness *w, const measure *found);
void list_demands(analysis *a, ir_node *call, need_list *list);

/* WANTED has a demand in both.  Whether the callee gets to its statement. */
path_state demand_path(analysis *a, const witness *w, const need *wanted);
linear demand_iteration(analysis *a, const witness *w, const need *wanted);

#endif
