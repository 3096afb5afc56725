/* ranger-checks: removes the run-time checks that cannot fail. */
#ifndef RANGER_PASSES_CHECKS_CHECKS_H
#define RANGER_PASSES_CHECKS_CHECKS_H

#include "passes/pass.h"

void checks_run(const pass_context *pass);

#endif
