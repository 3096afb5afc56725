/* Finds what stood in the way of a check's proof. */
#ifndef RANGER_REPORT_OBSTACLES_H
#define RANGER_REPORT_OBSTACLES_H

#include "passes/report/subject.h"

/* A value that is loaded again, as WRITER may have changed it. */
typedef struct reload {
    ir_node *value;
    const ir_node *writer;
    /* A branch that tested the value as it was first loaded, if that would prove the check. */
    const ir_node *test;
} reload;

/* False unless the check would be proved but for a reload. */
bool obstacle_reload(const subject *check, reload *found);
/* Whether VALUE is the same in each iteration of the loop at HEADER, or would be but for a store or
   a call there.  Then it also fills FOUND. */
bool obstacle_is_invariant(const subject *check, ir_node *value, const ir_block *header,
                           reload *found);
/* As in `the call at line 40 may change it`.  Null if there is nothing to say.  `It` is the claim's
   TEXT or VALUE, either of which may be null. */
const char *obstacle_in_words(const subject *check, const char *text, ir_node *value);

#endif
