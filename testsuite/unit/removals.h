/* Takes each branch and each wrapping operation of a function for a check, and compares what is
   proved of it with what the interpreter saw. */
#ifndef RANGER_REMOVALS_H
#define RANGER_REMOVALS_H

#include "testsuite/unit/claims.h"

/* Returns how many checks that some run reached were proved not to fail. */
unsigned removals_examine(witness *w);

#endif
