/* Ranges and comparisons along a path: a list of edges that are taken one after another.

   A PHI is what its edge on the path brings, and each test on the path adds ranges and relations to
   those that the ranger has for the first edge.  A path may go round a loop: facts are about one
   execution of a definition, so they end where the path passes it again.

   Growing a path solves nothing.  A question works out what it needs, from the tests that have not
   been applied to those values yet, and an undo log takes that back when the path shrinks. */
#ifndef RANGER_PATH_H
#define RANGER_PATH_H

#include "cache/ranger.h"

typedef struct path path;

enum { MAX_PATH_EDGES = 24 };

/* How the last block of a path is left. */
typedef struct path_verdict {
    /* Null if there may be several ways out, or if the path is never taken. */
    ir_edge *exit;
    /* The ranges of the branch's operands. */
    range operands[2];
} path_verdict;

/* An empty path, which ends with the ranger. */
path *path_new(ranger *engine);
/* Makes the path go by ranges alone, which is quicker. */
void path_skip_proofs(path *self);
/* EDGE leaves the last block, if there is one.  The path has fewer than MAX_PATH_EDGES. */
void path_extend(path *self, ir_edge *edge);
/* Takes the last edge away. */
void path_retract(path *self);
unsigned path_length(const path *self);
ir_edge *path_edge(const path *self, unsigned index);

/* These ask about the end of the last edge's target, and values that are defined on every way
   there.  An empty range means that the path is never taken. */
range path_range(path *self, ir_node *value);
truth path_holds(path *self, ir_node *a, relation asked, ir_node *b);
/* The last block has a branch or a switch. */
path_verdict path_decide(path *self);

#endif
