/* Takes from a function what a pass of GCC's would get wrong.  Each is the remedy of the same name
   in plugin/compat/host-bugs.h. */
#ifndef RANGER_REMEDIES_SHAPES_H
#define RANGER_REMEDIES_SHAPES_H

#include "plugin/bridge.h"

void widen_bit_test_ranges(function *fun);
void shield_arms_with_phis(function *fun);
void forget_replaced_phis(function *fun);
void forget_between_tests(function *fun);
void forget_beside_divisions(function *fun);
void hoist_narrowed_bases(function *fun);
void forget_peeled_restrict(function *fun);

#endif
