/* Says in words what could not be proved of a check. */
#ifndef RANGER_REASONS_H
#define RANGER_REASONS_H

#include "cache/ranger.h"
#include "ir/check.h"

/* As in `'i' is in [0, 256], and the bound is 255`.  Does not end the line. */
void explain_check(FILE *out, ranger *engine, const ir_check *check);

#endif
