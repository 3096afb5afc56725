/* What a program may compute in floating point, according to MPFR, and values to try it on.
   Values of every format under test are carried in a long double. */
#ifndef RANGER_FLOAT_ORACLE_H
#define RANGER_FLOAT_ORACLE_H

#include "range-ops/frange.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>

typedef long double real;

#define FORMAT_HALF ((float_format){11, -13, 16, false, false, false})
#define FORMAT_BFLOAT ((float_format){8, FLT_MIN_EXP, FLT_MAX_EXP, false, false, false})
#define FORMAT_FLOAT ((float_format){FLT_MANT_DIG, FLT_MIN_EXP, FLT_MAX_EXP, false, false, false})
#define FORMAT_DOUBLE ((float_format){DBL_MANT_DIG, DBL_MIN_EXP, DBL_MAX_EXP, false, false, false})
#define FORMAT_WIDE ((float_format){LDBL_MANT_DIG, LDBL_MIN_EXP, LDBL_MAX_EXP, false, false, false})
/* Small enough to try every range, and every pair of ranges. */
#define FORMAT_SMALL ((float_format){3, -1, 3, false, false, false})
#define FORMAT_TINY ((float_format){2, 0, 1, false, false, false})

/* One of the ways in which an operation may go. */
typedef struct behaviour {
    /* The program's rounding mode, which decides rint and the sign of a cancellation. */
    mpfr_rnd_t mode;
    /* How the exact result is rounded. */
    mpfr_rnd_t direction;
    /* Where the choice is open: the second operand of a minimum, or a negative NaN. */
    bool alternative;
} behaviour;

real oracle_apply(opcode code, const real *operands, behaviour way, float_format format);
real oracle_round(real value, float_format format, mpfr_rnd_t direction);
real oracle_round_integer(mpz_srcptr n, float_format format, mpfr_rnd_t direction);
/* The neighbour of VALUE in FORMAT, the zeros being two values; itself at an infinity. */
real oracle_next(real value, float_format format, bool up);
relation oracle_order(real a, real b);
/* The values of FORMAT that a double holds. */
float_format oracle_grid(float_format format);

bool real_in(real value, range r);
/* The least range of TYPE that holds VALUE. */
range real_range(const range_type *type, real value);

/* Mostly special and boundary values, and now and then a NaN. */
real random_real(uint64_t *seed, float_format format);
/* A range that holds VALUE. */
range random_range_around(uint64_t *seed, const range_type *type, real value);
mpfr_rnd_t random_mode(uint64_t *seed);

enum { MAX_FORMAT_VALUES = 64, MAX_FORMAT_RANGES = MAX_FORMAT_VALUES * MAX_FORMAT_VALUES };
/* Ascending, then a NaN.  Both return the count. */
unsigned all_reals(float_format format, real *values);
unsigned all_franges(const range_type *type, range *ranges);

/* Valid until eight more calls have been made. */
const char *frange_text(range r);

#endif
