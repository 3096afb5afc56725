/* Small random changes to a function, of the kind that turns a theorem into a near miss. */
#ifndef RANGER_MUTATE_H
#define RANGER_MUTATE_H

#include "testsuite/unit/host.h"

/* Changes one operator, overflow rule or operand, and keeps the SSA form valid.  FUNCTION is not
   finished yet, and its loops have one entry each. */
void mutate(host_function *function, uint64_t *seed);

#endif
