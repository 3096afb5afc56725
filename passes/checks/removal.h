/* Removes a check that is known to pass. */
#ifndef RANGER_REMOVAL_H
#define RANGER_REMOVAL_H

#include "ir/check.h"
#include "ir/edit.h"

/* NODE's arithmetic, carried out in TYPE. */
const ir_expr *arithmetic_in(const range_type *type, const ir_node *node);
/* Leaves plain arithmetic, a plain call, a jump or nothing in CHECK's place. */
void removal_apply(const ir_editor *editor, const ir_check *check);
/* For `verify`: leaves CHECK, and traps if it is about to fail. */
void removal_assert(const ir_editor *editor, const ir_check *check);

#endif
