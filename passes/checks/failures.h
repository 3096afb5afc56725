/* Which functions that never return are there to report a fault, unlike exit or longjmp. */
#ifndef RANGER_PASSES_CHECKS_FAILURES_H
#define RANGER_PASSES_CHECKS_FAILURES_H

#include <stdbool.h>

/* A branch to a call of such a function counts as a check. */
bool name_reports_fault(const char *name);

#endif
