/* What a statement is expected to change, for the warnings.

   GCC's alias oracle must be right for any program, and knows more at some optimisation levels than
   at others.  These answers are the same at every level, and are those that a programmer's guard
   relies on: a store changes only its own member or type, the library only what it is passed, and a
   function whose body is available only what that stores. */
#ifndef RANGER_WRITES_H
#define RANGER_WRITES_H

#include "plugin/warnings/repeats.h"

/* STATEMENT is in the current function, as is REF. */
bool is_expected_to_change(repeat_finder &names, gimple *statement, tree ref);
/* Whether STATEMENT calls a function that does nothing but compute its result. */
bool only_computes(const gimple *statement);
/* Whether the callee's declaration lets it write through an argument. */
bool argument_may_be_written(const gimple *call, unsigned argument);

#endif
