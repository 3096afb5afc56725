/* Solves the ranges of local functions' parameters, of recursive functions' results and of
   local objects, over the whole compilation, and finds the summaries that the host asks for.  It
   edits nothing: later queries use them. */
#ifndef RANGER_SLOTS_H
#define RANGER_SLOTS_H

#include "ir/program.h"
#include "passes/pass.h"

void slots_solve(session *unit, const ir_program *program);

#endif
