/* What the C standard and POSIX promise about the results of their functions. */
#ifndef RANGER_LIBRARY_H
#define RANGER_LIBRARY_H

#include "gori/relations/summary.h"

/* Whether CALL, to a function NAME that is not a built-in, matches the prototype of the library's
   function.  In a strict language mode, only the names of ISO C are reserved. */
bool library_has(const char *name, const ir_node *call, bool is_strict_standard);
/* Fills SUMMARY for the function NAME, whose result has TYPE.  False if nothing is known. */
bool library_summary(const char *name, const range_type *type, call_summary *summary);
/* The result of a mathematical function that has no opcode.  The COUNT operands are floating, and
   not empty. */
range library_math(const char *name, const range_type *type, const range *operands, unsigned count);

#endif
