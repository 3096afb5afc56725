/* The call graph and the file-local variables, as ir/program.h shows them. */
#ifndef RANGER_PLUGIN_PROGRAM_H
#define RANGER_PLUGIN_PROGRAM_H

#include "plugin/view.h"

#include "cgraph.h"

/* Whether the body that we see is the one that runs, and we are allowed to look at it. */
bool is_transparent(cgraph_node *node);
/* False if BODY may be left by __builtin_return. */
bool returns_plainly(function *body);
/* Copies of a function share its parameters' slots. */
uint64_t slot_of_parameter(tree decl);
/* Solves UNIT's slots.  Every body is in SSA form, and no functions are merged after this. */
void solve_program(session *unit);
/* The ranges in a part that GCC has split off a function rest on the tests left behind.  Parts with
   the same code are merged, and the one that stays would pass its ranges off as the other's. */
void forget_ranges_in_split_parts();

extern const ir_call_reader gimple_call_reader;

#endif
