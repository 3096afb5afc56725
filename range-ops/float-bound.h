/* Doubles as bounds on real numbers: their order, and arithmetic that rounds in a given direction.

   A format's grid is those of its values that a double can hold.  A direction is ROUND_DOWN or
   ROUND_UP.  Nothing here depends on the compiler's own rounding mode or changes MPFR's
   settings. */
#ifndef RANGER_FLOAT_BOUND_H
#define RANGER_FLOAT_BOUND_H

#include "range-ops/range.h"

#include <float.h>
#include <math.h>

/* As <, but -0.0 lies below +0.0. */
static inline bool bound_below(double a, double b)
{
    return a < b || (a == b && signbit(a) && !signbit(b));
}

static inline double bound_min(double a, double b)
{
    return bound_below(a, b) ? a : b;
}

static inline double bound_max(double a, double b)
{
    return bound_below(a, b) ? b : a;
}

/* Whether FORMAT has values between the points of its grid. */
static inline bool format_exceeds_double(const float_format *format)
{
    return format->digits > DBL_MANT_DIG || format->min_exponent < DBL_MIN_EXP ||
           format->max_exponent > DBL_MAX_EXP;
}

/* The gap between 1 and the next point of the grid. */
double grid_epsilon(const float_format *format);
/* The first point of the grid at or past VALUE.  It has VALUE's sign. */
double grid_round(const float_format *format, double value, rounding direction);
/* The first point past VALUE, where the two zeros count as one; an infinity if there is none. */
double grid_step(const float_format *format, double value, rounding direction);

/* As IEEE 754 defines them for doubles, NaN for an invalid operation included. */
typedef double bound_operator(double a, double b, rounding direction);
bound_operator bound_add, bound_mul, bound_div;
double bound_sqrt(double a, rounding direction);
double bound_sin(double a, rounding direction);
double bound_cos(double a, rounding direction);

double bound_from_num(arena *memory, num n, rounding direction);
/* Truncates VALUE, which is finite. */
num bound_to_num(arena *memory, double value);

#endif
