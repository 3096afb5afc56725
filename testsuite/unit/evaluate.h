/* Each integer operator on single values, worked out in GMP and sharing no code with range-ops. */
#ifndef RANGER_EVALUATE_H
#define RANGER_EVALUATE_H

#include "range-ops/ops.h"

#include <gmp.h>

/* False where the operation is undefined or traps; so is a shift by a count outside the precision.
   A result that is not small lives in the pool of the operation's type. */
bool evaluate(const operation *op, const range_type *const *operand_types, const num *operands,
              num *result);
/* Whether the exact result of integer arithmetic or of a conversion lies outside its type. */
bool evaluate_overflows(const operation *op, const range_type *const *operand_types,
                        const num *operands);

void num_to_mpz(mpz_ptr out, num n);
num num_from_mpz(arena *memory, mpz_srcptr value);

#endif
