/* Ranges and comparisons along a path: a list of edges that are taken one after another.

   A PHI has the value of its argument on the path, and each condition on the path adds ranges and
   relations to those that the ranger has for the first edge.  A path may cross a back edge.  A fact
   is about one execution of a definition, so it ends where the path executes that again.

   Extending a path computes nothing.  A query applies the conditions that its values have not seen
   yet, and an undo log takes that back when the path shrinks. */
#ifndef RANGER_PATH_H
#define RANGER_PATH_H

#include "cache/ranger.h"

typedef struct path path;

enum { MAX_PATH_EDGES = 24 };

/* How the last block of a path is left. */
typedef struct path_verdict {
    /* The edge taken; null if there may be several, or if the path is infeasible. */
    ir_edge *exit;
    /* The ranges of the branch's operands. */
    range operands[2];
} path_verdict;

/* An empty path, which lives as long as the ranger. */
path *path_new(ranger *engine);
/* Makes the path use ranges alone, without relations, which is quicker. */
void path_skip_proofs(path *self);
/* EDGE leaves the last block, if there is one.  The path has fewer than MAX_PATH_EDGES. */
void path_extend(path *self, ir_edge *edge);
/* Takes the last edge away. */
void path_retract(path *self);
unsigned path_length(const path *self);
ir_edge *path_edge(const path *self, unsigned index);

/* These ask at the end of the last edge's target, about values whose definitions dominate it.  An
   empty range means that the path is infeasible. */
range path_range(path *self, ir_node *value);
truth path_holds(path *self, ir_node *a, relation asked, ir_node *b);
/* The last block has a branch or a switch. */
path_verdict path_decide(path *self);

#endif
