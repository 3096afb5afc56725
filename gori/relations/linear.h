/* Linear forms, such as `2*a - b + 3`, over the exact values of SSA names.  Relations are written
   in them.

   A form that outgrows its limits becomes invalid, and stays so; nothing is proved from it. */
#ifndef RANGER_LINEAR_H
#define RANGER_LINEAR_H

#include "gori/query.h"

/* With these limits, the sums in this module are always small nums (range-ops/num.h). */
enum { MAX_TERMS = 6, LINEAR_PRECISION = 64 };

typedef struct term {
    ir_node *name;
    int64_t factor;
} term;

/* A zeroed form is the number 0.  Terms ascend by their names' ids, and no factor is 0. */
typedef struct linear {
    num constant;
    unsigned count;
    bool invalid;
    term terms[MAX_TERMS];
} linear;

static inline bool linear_takes(const range_type *type)
{
    return type->kind != TYPE_FLOAT && type->precision <= LINEAR_PRECISION;
}

static inline bool linear_takes_operation(const ir_node *node)
{
    for (unsigned i = 0; i < node->arity; i++)
        if (!linear_takes(node->operands[i]->op.type))
            return false;
    return linear_takes(node->op.type);
}

static inline void linear_set(linear *form, num constant)
{
    form->constant = constant;
    form->count = 0;
    form->invalid = false;
}

static inline bool linear_is_zero(const linear *form)
{
    return !form->invalid && !form->count && !form->constant;
}

/* An operation as CONSTANT plus each of its first COUNT operands times a factor. */
typedef struct coefficients {
    num constant;
    unsigned count;
    num factors[2];
} coefficients;

/* False unless CODE, on the operands of NODE, has that form before any wrapping.  NODE passes
   linear_takes_operation.  Products are left to the callers, which differ in how they read a
   constant factor. */
bool linear_coefficients(opcode code, const ir_node *node, coefficients *found);

void linear_add_constant(linear *sum, num constant, num factor);
/* Adds VALUE as it is, without looking at its definition. */
void linear_add_term(linear *sum, ir_node *value, num factor);
void linear_add(linear *sum, const linear *other, num factor);
/* Sets SUM, which is neither of the two, to a weighted sum.  The weights are no larger than a
   term's factor may be. */
void linear_combine(linear *sum, const linear *a, int64_t a_times, const linear *b,
                    int64_t b_times);
/* 0 if NAME is not in FORM. */
int64_t linear_factor(const linear *form, const ir_node *name);
/* Takes NAME out, and returns the factor that it had. */
int64_t linear_remove(linear *form, const ir_node *name);
/* Divides by the greatest common divisor of the factors, keeping the meaning of `FORM >= 0`. */
void linear_reduce(linear *form);
/* Whether A and SIGN times B differ only by a constant. */
bool linear_is_parallel(const linear *a, const linear *b, int sign);
/* The term whose name is defined last; that definition is read into the view.  FORM has a term, and
   the definitions of all its names dominate one point. */
const term *linear_latest_term(const linear *form);
/* The least and greatest value at POINT.  False if some name has no value there. */
bool linear_bounds(range_query *query, const linear *form, ir_point point, interval *bounds);

#endif
