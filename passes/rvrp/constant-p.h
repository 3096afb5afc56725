/* Decides __builtin_constant_p.  If it is true, the code that it guards must see constants too, as
   an `asm` may need an immediate. */
#ifndef RANGER_CONSTANT_P_H
#define RANGER_CONSTANT_P_H

#include "cache/ranger.h"
#include "passes/plan.h"

void constant_p_visit(edit_plan *plan, ranger *engine, ir_node *call);

#endif
