/* Keeps a loop in a shape that GCC can vectorize, where a harmless change before it could tip GCC
   into another.  Each is the remedy of the same name in plugin/compat/host-bugs.h. */
#ifndef RANGER_REMEDIES_VECTOR_LOOPS_H
#define RANGER_REMEDIES_VECTOR_LOOPS_H

#include "plugin/bridge.h"

void keep_exits_apart(function *fun);
void fence_outer_headers(function *fun);
void unfence_outer_headers(function *fun);
void align_choices(function *fun);

#endif
