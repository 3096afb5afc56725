/* What the C standard and POSIX promise about the results of their functions. */
#ifndef RANGER_LIBRARY_H
#define RANGER_LIBRARY_H

#include "gori/relations/summary.h"

/* Whether CALL, to a NAME that is not built into the compiler, has the prototype of the library's
   function.  A strict standard reserves only the names of ISO C. */
bool library_has(const char *name, const ir_node *call, bool is_strict_standard);
/* Fills SUMMARY for the function NAME, whose result has TYPE.  False if nothing is known. */
bool library_summary(const char *name, const range_type *type, call_summary *summary);
/* The result of a mathematical function that is no operator.  OPERANDS are floating, not empty, and
   COUNT in number. */
range library_math(const char *name, const range_type *type, const range *operands, unsigned count);

#endif
