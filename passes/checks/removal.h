/* Removes a check that is known to pass. */
#ifndef RANGER_REMOVAL_H
#define RANGER_REMOVAL_H

#include "passes/pass.h"

typedef VECTOR(const ir_check *) check_refs;

/* NODE's arithmetic, carried out in TYPE. */
const ir_expr *arithmetic_in(const range_type *type, const ir_node *node);
/* Leaves plain arithmetic, a plain call, a jump or nothing in CHECK's place.  Under `verify` it
   leaves CHECK, and traps if that is about to fail. */
void remove_check(const pass_context *pass, const ir_check *check);
void remove_checks(const pass_context *pass, const check_refs *checks);

#endif
