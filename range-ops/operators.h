/* What the files of operators share.  Only they and the table in ops.c include this.

   A folder or a solver gets integer or pointer operands, none of them empty, and a result that is
   not empty.  A solver returns a subset of the operand that it was asked about. */
#ifndef RANGER_OPERATORS_H
#define RANGER_OPERATORS_H

#include "range-ops/bits.h"
#include "range-ops/ops.h"

typedef range op_folder(const operation *op, const range *operands);
typedef range op_solver(const operation *op, unsigned which, range result, const range *operands);
typedef bool op_overflow_test(const operation *op, const range *operands);

/* arithmetic.c */
op_folder sum_fold, negation_fold, magnitude_fold, product_fold, square_fold, overflow_flag_fold;
op_solver sum_solve, negation_solve, magnitude_solve, product_solve, square_solve,
    overflow_flag_solve;
op_overflow_test arithmetic_may_overflow;
/* division.c */
op_folder quotient_fold, remainder_fold;
op_solver quotient_solve, remainder_solve;
op_overflow_test division_may_overflow;
/* shifts.c */
op_folder shift_fold, rotation_fold, byte_swap_fold;
op_solver shift_solve, rotation_solve, byte_swap_solve;
op_overflow_test left_shift_may_overflow;
/* bitwise.c */
op_folder complement_fold, bitwise_fold;
op_solver complement_solve, bitwise_solve;
/* counts.c */
op_folder bit_count_fold;
op_solver bit_count_solve;
/* comparisons.c; comparisons and selections take floating operands too. */
op_folder comparison_fold, extremum_fold, selection_fold;
op_solver comparison_solve, extremum_solve, selection_solve;
/* pointers.c */
op_folder pointer_plus_fold, pointer_diff_fold;
op_solver pointer_plus_solve, pointer_diff_solve;
op_overflow_test pointer_plus_may_overflow;
/* conversions.c */
op_folder conversion_fold;
op_solver conversion_solve;
op_overflow_test conversion_may_overflow;

/* Intervals of exact integers, in ascending order. */
typedef struct interval_list {
    const interval *parts;
    unsigned count;
} interval_list;

/* Adds to OUT what an operator makes of two intervals. */
typedef void pair_rule(irange_builder *out, const operation *op, const interval *a,
                       const interval *b);

enum { MAX_PAIRS = 32, MAX_TRIED_VALUES = 8 };

static inline interval_list parts_of(range r)
{
    return (interval_list){r->parts, r->count};
}

static inline interval_list parts_built(const irange_builder *builder)
{
    return (interval_list){builder->parts, builder->count};
}

static inline bool is_point(const interval *part)
{
    return num_eq(part->low, part->high);
}

static inline bool holds_zero(const interval *part)
{
    return part->low <= 0 && part->high >= 0;
}

static inline bool type_holds(const range_type *type, interval part)
{
    return num_le(type->min, part.low) && num_le(part.high, type->max);
}

static inline interval negated(arena *memory, const interval *part)
{
    return (interval){num_neg(memory, part->high), num_neg(memory, part->low)};
}

static inline interval complemented(arena *memory, const interval *part)
{
    return (interval){num_not(memory, part->high), num_not(memory, part->low)};
}

static inline interval magnitudes(arena *memory, const interval *part)
{
    if (part->low >= 0)
        return *part;
    interval mirror = negated(memory, part);
    return part->high <= 0 ? mirror : (interval){0, num_max(mirror.high, part->high)};
}

/* Splits PART into its negative values and those from FIRST, which is 0 or 1, upwards.  Returns
   the number of SIDES. */
static inline unsigned split_by_sign(const interval *part, int first, interval sides[2])
{
    unsigned count = 0;
    if (part->low < 0)
        sides[count++] = (interval){part->low, num_min(part->high, -1)};
    if (part->high >= first)
        sides[count++] = (interval){num_max(part->low, first), part->high};
    return count;
}

/* False only if the lowest bit of R is unknown. */
static inline bool may_know_low_bits(range r)
{
    return r->has_bits || is_point(&r->parts[0]);
}

/* Adds exact results, wrapped or clamped as the operation's overflow rule says. */
static inline void add_results(irange_builder *out, const operation *op, num low, num high)
{
    if (overflow_yields_value(op->overflow))
        irange_add_wrapped(out, low, high);
    else
        irange_add(out, low, high);
}

/* 1 where MAY_BE_TRUE and 0 where MAY_BE_FALSE. */
range truth_values(const range_type *type, bool may_be_true, bool may_be_false);
bool allows_true(range result);

/* Applies RULE to each pair.  Past MAX_PAIRS, the shorter list is taken as one interval. */
void apply_to_pairs(irange_builder *out, const operation *op, interval_list a, interval_list b,
                    pair_rule *rule);
/* The same, but an interval of very few values is taken value by value. */
void apply_to_pieces(irange_builder *out, const operation *op, range a, range b, pair_rule *rule);
/* Tries each value of an operand that has very few, and leaves any other as it is. */
op_solver solve_by_trial;

/* Begins OUT and collects in it the integers in HULL that give a value in RESULT, by wrapping if
   WRAPS.  Exact where HULL reaches into only a few multiples of 2^precision. */
void exact_results(irange_builder *out, range result, bool wraps, interval hull);

#endif
