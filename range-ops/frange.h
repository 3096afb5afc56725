/* Ranges of floating point: bounds that tell the two zeros apart, and whether a NaN may occur.

   Results are rounded outwards, so they hold in any rounding mode, with excess precision, and when
   a product is fused into a later addition.

   They also hold with flush-to-zero and denormals-are-zero.  A range describes a value as the
   processor's arithmetic reads it, so a subnormal number that it takes for zero counts as zero. */
#ifndef RANGER_FRANGE_H
#define RANGER_FRANGE_H

#include "range-ops/ops.h"

/* LOW and HIGH are not NaNs.  There are no numbers in the range if HIGH lies below LOW. */
range frange_between(const range_type *type, double low, double high, bool maybe_nan);
/* R, with the zero that each of its subnormal numbers may be read as. */
range frange_flushed(range r);
bool frange_contains(range r, double value);

/* What the functions of the same names in range.h and ops.h do where a type is floating. */
range frange_union(range a, range b);
range frange_intersect(range a, range b);
bool frange_within(range a, range b);
range frange_widen(range old, range grown);
range frange_copy(const range_type *type, range r);
void frange_print(FILE *out, range r);
relation frange_order(range a, range b);
range frange_satisfying(range a, relation wanted, range b);
/* For every operation with a floating result or first operand, but for comparisons and OP_SELECT,
   which are the same for all types.  No operand is empty. */
range frange_fold(const operation *op, const range *operands);
range frange_solve(const operation *op, unsigned which, range result, const range *operands);

#endif
