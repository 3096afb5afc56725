/* ranger-loops: counts each exit of a loop, and moves its checks to one guard before it. */
#ifndef RANGER_PASSES_LOOPS_LOOPS_H
#define RANGER_PASSES_LOOPS_LOOPS_H

#include "ir/loop.h"
#include "passes/pass.h"

void loops_run(const pass_context *pass, const ir_loop_host *host);

#endif
