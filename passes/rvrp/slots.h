/* Solves the ranges of local functions' parameters, of recursive functions' results and of
   file-local objects, over the whole compilation.  It edits nothing: later queries use them. */
#ifndef RANGER_SLOTS_H
#define RANGER_SLOTS_H

#include "ir/program.h"
#include "passes/pass.h"

void slots_solve(session *unit, const ir_program *program);

#endif
