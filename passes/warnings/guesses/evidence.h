/* Whether a bound comes from the program or only from its types.

   `n <= 99` and `n % 100` show that the programmer expects 99.  That n is an int does not show that
   anyone expects 2147483647, nor does it make n / 8 likely to be 268435455.  So a bound from a type
   may prove a call safe, but is no evidence of a fault. */
#ifndef RANGER_EVIDENCE_H
#define RANGER_EVIDENCE_H

#include "passes/warnings/guesses/address.h"

/* Weakest first. */
typedef enum {
    /* The limit of int or of a wider type, perhaps after some arithmetic. */
    BOUND_FROM_WIDE_TYPE,
    /* The limit of a char, a short or a bit-field, or the size of the array that holds a string. */
    BOUND_FROM_NARROW_TYPE,
    /* A constant, or a test, mask or remainder that leads back to one. */
    BOUND_FROM_PROGRAM,
} bound_source;

enum { LOWER_BOUND = -1, UPPER_BOUND = 1 };

/* Whether a bound is so far from zero that it is taken for a wide type's, whatever led to it. */
static inline bool is_type_sized(const ir_function *function, num magnitude)
{
    return magnitude >= (num)1 << (function->int_precision - 2);
}

/* Whether BOUND is a wide type's own limit, give or take a little, and has not been scaled. */
bool is_type_limit(const ir_function *function, num bound);
/* Where VALUE's bound on that SIDE comes from.  VALUE is an integer. */
bound_source source_of_bound(viewpoint at, ir_node *value, int side);
/* The weakest source among the terms of FORM. */
bound_source source_of_form_bound(viewpoint at, const linear *form, int side);
/* As offset_bounds, but a bound that does not come from the program is -UNBOUNDED or UNBOUNDED. */
interval evident_bounds(viewpoint at, const linear *form);
/* The values of COUNT, which may be null, with an upper bound only if the program gives one. */
interval count_bounds(viewpoint at, ir_node *count);

#endif
