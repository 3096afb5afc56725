/* Puts one check into words. */
#ifndef RANGER_REPORT_FINDING_H
#define RANGER_REPORT_FINDING_H

#include "passes/report/subject.h"
#include "passes/report/tally.h"

/* FAILS says that the check cannot pass.  The result outlives the view, in MEMORY. */
finding *finding_new(arena *memory, const subject *check, bool fails);

#endif
