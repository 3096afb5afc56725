/* Makes signed arithmetic wrap where a pass of GCC's has it overflow. */
#ifndef RANGER_REMEDIES_OVERFLOW_H
#define RANGER_REMEDIES_OVERFLOW_H

#include "plugin/bridge.h"

void wrap_arithmetic_in(basic_block block);
/* For what a pass adds.  One is called before the pass, and the other after it. */
void note_old_names(function *fun);
void wrap_new_arithmetic(function *fun);
/* The same for a pass that copies loops.  The copies compute what the program did. */
void wrap_outside_new_loops(function *fun);
/* Makes the products unsigned in the signed types that cannot hold 2. */
void wrap_tiny_products(function *fun);

#endif
