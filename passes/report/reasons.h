/* Says in the user's words what could not be proved of a check. */
#ifndef RANGER_REASONS_H
#define RANGER_REASONS_H

#include "passes/report/subject.h"

/* As in `'i' is not known to be less than 'v.size()'; the call at line 40 may change 'v.size()'`.
 */
const char *reason_for(const subject *check);
/* For a check that cannot pass, as in `'n' is 40, and must be less than 32`. */
const char *reason_for_failing(const subject *check);

#endif
