/* Floating values for the interpreter: a double's bits held in a num, and the machine's own
   arithmetic on them.  The formats are those of float and double. */
#ifndef RANGER_REALS_H
#define RANGER_REALS_H

#include "range-ops/ops.h"

#include <float.h>
#include <math.h>

const range_type *real_type(range_pool *pool, bool is_double);
/* Rounds VALUE to TYPE. */
num real_to_num(const range_type *type, double value);
double real_from_num(num bits);
/* Often a small number or a special one. */
double real_sample(uint64_t *seed);

/* The order in which two values of TYPE stand; it need not be floating. */
relation order_of(const range_type *type, num a, num b);
/* As evaluate, for an operation with a floating result or first operand. */
bool real_evaluate(const operation *op, const range_type *const *types, const num *operands,
                   num *result);

#endif
