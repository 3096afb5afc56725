/* Overflow checks that are lost with a value.  GCC deletes an operation once nothing uses its
   value, even if it would have trapped, so a pass asks before it removes a use. */
#ifndef RANGER_EFFECTS_H
#define RANGER_EFFECTS_H

#include "cache/ranger.h"

/* Whether the operation NODE checks for overflow, and may find one. */
bool check_may_fail(ranger *engine, const ir_node *node);
/* Whether NODE, an operation or a branch, or an operation that only it uses, is such a check. */
bool check_is_at_or_behind(ranger *engine, const ir_node *node);
/* Whether removing one use of VALUE would lose such a check. */
bool check_is_behind(ranger *engine, const ir_node *value);

#endif
