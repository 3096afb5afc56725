/* Works out a change to the source that would remove a check. */
#ifndef RANGER_REPORT_ADVICE_H
#define RANGER_REPORT_ADVICE_H

#include "passes/report/subject.h"

/* As in `add assert(n <= 4096) before line 12`; null if none is found.  Only the user can tell
   whether the program allows the change. */
const char *advice_for(const subject *check);

#endif
