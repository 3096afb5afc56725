/* Whether the execution that a witness picks gets to the statement.

   Each branch on the way is decided by the witness, has nothing to do with it, or may be what keeps
   the statement safe.  One of the last kind makes the witness a mere suspicion. */
#ifndef RANGER_BOUNDS_PATHS_H
#define RANGER_BOUNDS_PATHS_H

#include "passes/warnings/bounds/needs.h"
#include "passes/warnings/bounds/tests.h"

typedef enum { PATH_CLOSED, PATH_DOUBTFUL, PATH_OPEN } path_state;

enum { MAX_PRECONDITIONS = 3 };

/* Tests of parameters that a caller has to pass. */
typedef struct preconditions {
    unsigned count;
    const comparison_fact *facts[MAX_PRECONDITIONS];
} preconditions;

/* A quick test, of the dominating branches alone. */
bool path_is_plainly_closed(analysis *a, const witness *w, const ir_node *statement);
/* Whether constants alone decide a dominating test against STATEMENT. */
bool path_fails_a_test(analysis *a, const ir_node *statement);
/* If LEFT is given, the statement must run in every call that passes the tests listed there. */
path_state path_to(analysis *a, const witness *w, const need *wanted, const measure *found,
                   preconditions *left);

#endif
