/* Which functions are there to report a fault. */
#ifndef RANGER_PASSES_CHECKS_FAILURES_H
#define RANGER_PASSES_CHECKS_FAILURES_H

#include <stdbool.h>

/* Whether a function that never returns reports a fault, unlike exit or longjmp.  A branch to a
   call of such a function counts as a check. */
bool name_reports_fault(const char *name);
/* Such a function may return, if its sanitizer recovers. */
bool name_is_sanitizer_handler(const char *name);

#endif
