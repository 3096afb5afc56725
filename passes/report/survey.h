/* Lists the checks that are left in a function, each with its reason and advice.

   Those are worked out soon after inlining, while the loops and names are still the user's.  The
   list is made before checks are lowered, and finds them again by each check's inlining chain.
   passes/report/confirm.h then corrects it by the machine code. */
#ifndef RANGER_REPORT_SURVEY_H
#define RANGER_REPORT_SURVEY_H

#include "passes/report/report.h"

void survey_diagnose(const pass_context *pass);
/* Runs before GCC lowers the checks to plain code. */
void survey_list(const pass_context *pass);

#endif
