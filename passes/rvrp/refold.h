/* Statements for GCC's own folder to look at again, with the ranges that hold at them.

   Some match.pd patterns, such as `x * y / y`, ask whether an operation can wrap.  Outside a range
   pass they get only global ranges, which know nothing of the dominating conditions. */
#ifndef RANGER_REFOLD_H
#define RANGER_REFOLD_H

#include "cache/ranger.h"
#include "ir/edit.h"

/* The ranges to fold NODE with; null unless it has the shape of such a pattern, and some value in
   it is narrower there than where it is defined. */
const local_ranges *refold_ranges(ranger *engine, const ir_node *node);

#endif
