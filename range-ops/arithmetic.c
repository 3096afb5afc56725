/* Sums, products and absolute values.  Each is computed on exact integers, and then wrapped or
   clamped to the result's type; solving for an operand undoes that first. */
#include "range-ops/interval.h"
#include "range-ops/operators.h"

/* The least and the greatest exact result.  An operator of one operand ignores B. */
static interval exact_bounds(arena *memory, opcode code, const interval *a, const interval *b)
{
    switch (arithmetic_of(code)) {
    case OP_ADD:
        return interval_sum(memory, a, b);
    case OP_SUB:
    case OP_POINTER_DIFF:
        return interval_difference(memory, a, b);
    case OP_MUL:
        return interval_product(memory, a, b);
    case OP_NEGATE:
        return negated(memory, a);
    case OP_SQUARE: {
        interval size = magnitudes(memory, a);
        return interval_product(memory, &size, &size);
    }
    default:
        return magnitudes(memory, a);
    }
}

static interval exact_hull(const operation *op, const range *operands)
{
    interval a = irange_hull(operands[0]), b = irange_hull(operands[op_arity(op->code) > 1]);
    return exact_bounds(type_arena(op->type), op->code, &a, &b);
}

bool arithmetic_may_overflow(const operation *op, const range *operands)
{
    return !type_holds(op->type, exact_hull(op, operands));
}

static void fit_pair(irange_builder *out, const operation *op, const interval *a, const interval *b)
{
    interval exact = exact_bounds(type_arena(op->type), op->code, a, b);
    add_results(out, op, exact.low, exact.high);
}

static void unfit(irange_builder *exact, const operation *op, range result, const range *operands)
{
    exact_results(exact, result, overflow_yields_value(op->overflow), exact_hull(op, operands));
}

/* Whether every operand gives some value in RESULT. */
static bool asks_nothing(const operation *op, range result)
{
    return range_is_varying(result) && overflow_yields_value(op->overflow);
}

/* Whether wrapping makes OPERAND take every value of the result's type. */
static bool fills_type(const operation *op, range operand)
{
    return range_is_varying(operand) && operand->type->precision >= op->type->precision &&
           overflow_yields_value(op->overflow);
}

/* Pairs of intervals give a sum exactly, unless there are too many of them. */
static bool sum_needs_bits(range a, range b)
{
    return a->has_bits || b->has_bits || a->count * b->count > MAX_PAIRS;
}

range sum_fold(const operation *op, const range *operands)
{
    range a = operands[0], b = operands[1];
    if (fills_type(op, a) || fills_type(op, b))
        return op->type->varying;
    arena *memory = type_arena(op->type);
    if (a->count == 1 && b->count == 1 && !sum_needs_bits(a, b)) {
        interval exact = op->code == OP_ADD ? interval_sum(memory, a->parts, b->parts)
                                            : interval_difference(memory, a->parts, b->parts);
        if (!overflow_yields_value(op->overflow) || type_holds(op->type, exact))
            return irange_between(op->type, exact.low, exact.high);
    }
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pairs(&out, op, parts_of(a), parts_of(b), fit_pair);
    if (!sum_needs_bits(a, b))
        return irange_finish(&out);
    known_bits left = irange_extended_bits(a), right = irange_extended_bits(b);
    return irange_finish_with_bits(&out, op->code == OP_ADD ? bits_add(memory, left, right)
                                                            : bits_sub(memory, left, right));
}

static void add_cofactors(irange_builder *out, const operation *op, const interval *product,
                          const interval *factor)
{
    if (holds_zero(product) && holds_zero(factor)) {
        irange_insert(out, out->type->min, out->type->max);
        return;
    }
    arena *memory = type_arena(op->type);
    interval sides[2];
    for (unsigned i = 0, count = split_by_sign(factor, 1, sides); i < count; i++) {
        interval by = magnitudes(memory, &sides[i]);
        interval of = sides[i].low < 0 ? negated(memory, product) : *product;
        irange_add(out, num_div(memory, of.low, of.low < 0 ? by.low : by.high, ROUND_UP),
                   num_div(memory, of.high, of.high < 0 ? by.high : by.low, ROUND_DOWN));
    }
}

/* Begins OUT and collects the values of an operand of a sum or a product that can give one of the
   EXACT results. */
static void undo(irange_builder *out, opcode code, unsigned which, const irange_builder *exact,
                 const range *operands)
{
    const range_type *type = operands[which]->type;
    interval_list results = parts_built(exact), other = parts_of(operands[1 - which]);
    operation inverse = {type, code == OP_SUB && which == 0 ? OP_ADD : OP_SUB, OVERFLOW_UNDEFINED};
    irange_begin(out, type);
    if (code == OP_SUB && which == 1)
        apply_to_pairs(out, &inverse, other, results, fit_pair);
    else
        apply_to_pairs(out, &inverse, results, other, code == OP_MUL ? add_cofactors : fit_pair);
}

/* The operand WHICH of a sum or a difference, from the exact RESULT and the OTHER operand. */
static interval missing_term(arena *memory, opcode code, unsigned which, const interval *result,
                             const interval *other)
{
    if (code == OP_ADD)
        return interval_difference(memory, result, other);
    return which == 0 ? interval_sum(memory, result, other)
                      : interval_difference(memory, other, result);
}

range sum_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which], other = operands[1 - which];
    if (asks_nothing(op, result) || fills_type(op, other))
        return operand;
    arena *memory = type_arena(op->type);
    if (result->count == 1 && other->count == 1 && !sum_needs_bits(result, other)) {
        interval term = missing_term(memory, op->code, which, result->parts, other->parts);
        if (!overflow_yields_value(op->overflow) ||
            (operand->type == op->type && type_holds(op->type, term)))
            return irange_clamp(operand, term.low, term.high);
    }
    irange_builder exact, out;
    unfit(&exact, op, result, operands);
    undo(&out, op->code, which, &exact, operands);
    if (!sum_needs_bits(result, other) && operand->type->precision <= op->type->precision)
        return range_intersect(operand, irange_finish(&out));

    known_bits total = irange_extended_bits(result), term = irange_extended_bits(other);
    known_bits bits = op->code == OP_ADD ? bits_sub(memory, total, term)
                      : which == 0       ? bits_add(memory, total, term)
                                         : bits_sub(memory, term, total);
    bits = bits_keep_low(memory, bits, op->type->precision);
    return range_intersect(operand, irange_finish_with_bits(&out, bits));
}

range negation_fold(const operation *op, const range *operands)
{
    operation difference = {op->type, OP_SUB, op->overflow};
    return sum_fold(&difference, (range[]){op->type->zero, operands[0]});
}

range negation_solve(const operation *op, unsigned which, range result, const range *operands)
{
    operation difference = {op->type, OP_SUB, op->overflow};
    return sum_solve(&difference, 1, result, (range[]){op->type->zero, operands[which]});
}

static known_bits bits_with_either_sign(arena *memory, known_bits bits)
{
    return bits_join(memory, bits, bits_sub(memory, bits_constant(0), bits));
}

range magnitude_fold(const operation *op, const range *operands)
{
    range a = operands[0];
    if (irange_low(a) >= 0)
        return irange_cast(a, op->type);
    if (irange_high(a) <= 0)
        return negation_fold(op, operands);
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pairs(&out, op, parts_of(a), parts_of(a->type->zero), fit_pair);
    if (!a->has_bits)
        return irange_finish(&out);
    return irange_finish_with_bits(&out, bits_with_either_sign(type_arena(op->type), a->bits));
}

static void add_with_either_sign(irange_builder *out, num low, num high)
{
    arena *memory = type_arena(out->type);
    irange_add(out, num_neg(memory, high), num_neg(memory, low));
    irange_add(out, low, high);
}

range magnitude_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which];
    arena *memory = type_arena(op->type);
    irange_builder exact, out;
    unfit(&exact, op, result, operands);
    irange_begin(&out, operand->type);
    for (unsigned i = 0; i < exact.count; i++)
        add_with_either_sign(&out, exact.parts[i].low, exact.parts[i].high);
    known_bits bits = bits_with_either_sign(memory, irange_stated_bits(result));
    return range_intersect(operand, irange_finish_with_bits(&out, bits));
}

/* PART modulo 2^precision, moved down if that brings it nearer to zero.  An unsigned factor near
   the top stands for a small negative one, whose products span far less. */
static interval centred(const range_type *type, const interval *part)
{
    arena *memory = type_arena(type);
    if (num_le(num_add(memory, part->low, part->high), type->mask))
        return *part;
    num down = num_not(memory, type->mask);
    return (interval){num_add(memory, part->low, down), num_add(memory, part->high, down)};
}

static void add_wrapped_products(irange_builder *out, const operation *op, const interval *a,
                                 const interval *b)
{
    interval left = centred(op->type, a), right = centred(op->type, b);
    interval exact = interval_product(type_arena(op->type), &left, &right);
    irange_add_wrapped(out, exact.low, exact.high);
}

static range finish_product(irange_builder *out, range a, range b)
{
    if (!may_know_low_bits(a) && !may_know_low_bits(b))
        return irange_finish(out);
    return irange_finish_with_bits(out, bits_mul(type_arena(out->type), irange_extended_bits(a),
                                                 irange_extended_bits(b), out->type->precision));
}

range product_fold(const operation *op, const range *operands)
{
    range a = operands[0], b = operands[1];
    if ((a == op->type->varying && irange_contains(b, 1)) ||
        (b == op->type->varying && irange_contains(a, 1)))
        return op->type->varying;
    irange_builder out;
    irange_begin(&out, op->type);
    if (fills_type(op, a) || fills_type(op, b))
        irange_insert(&out, op->type->min, op->type->max);
    else if (overflow_yields_value(op->overflow) && arithmetic_may_overflow(op, operands))
        apply_to_pieces(&out, op, a, b, add_wrapped_products);
    else
        apply_to_pieces(&out, op, a, b, fit_pair);
    return finish_product(&out, a, b);
}

/* Whether the products wrap so often that only their bits say much about a factor.  Multiples of a
   power of two are the exception, as they stand for a shift. */
static bool scrambles(const operation *op, range factor, const range *operands)
{
    if (!overflow_yields_value(op->overflow))
        return false;
    if (irange_is_constant(factor) && irange_low(factor) > 0 &&
        num_popcount(irange_low(factor)) == 1)
        return false;
    interval hull = exact_hull(op, operands);
    num width = num_sub(type_arena(op->type), hull.high, hull.low);
    return num_bit_length(width) > op->type->precision + 1;
}

range product_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which], other = operands[1 - which];
    if (asks_nothing(op, result))
        return operand;
    if (!scrambles(op, other, operands)) {
        irange_builder exact, out;
        unfit(&exact, op, result, operands);
        undo(&out, OP_MUL, which, &exact, operands);
        operand = range_intersect(operand, irange_finish(&out));
    }
    if (!irange_contains(result, 0))
        operand = irange_without(operand, 0);
    if (!irange_is_constant(other) || irange_low(other) == 0)
        return operand;
    return irange_with_bits(operand,
                            bits_cofactor(type_arena(op->type), irange_extended_bits(result),
                                          irange_low(other), op->type->precision));
}

range square_fold(const operation *op, const range *operands)
{
    range a = operands[0];
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pieces(&out, op, a, a->type->zero, fit_pair);
    return finish_product(&out, a, a);
}

range square_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which];
    if (asks_nothing(op, result))
        return operand;
    arena *memory = type_arena(op->type);
    irange_builder exact, out;
    unfit(&exact, op, result, operands);
    irange_begin(&out, operand->type);
    for (unsigned i = 0; i < exact.count; i++) {
        num low = exact.parts[i].low;
        if (low > 0)
            low = num_add(memory, num_sqrt(memory, num_sub(memory, low, 1)), 1);
        add_with_either_sign(&out, low, num_sqrt(memory, exact.parts[i].high));
    }
    return range_intersect(operand, irange_finish(&out));
}

range overflow_flag_fold(const operation *op, const range *operands)
{
    const range_type *target = operands[2]->type;
    if (type_holds(target, exact_hull(op, operands)))
        return op->type->zero;
    operation checked = {target, arithmetic_of(op->code), OVERFLOW_TRAPS};
    return truth_values(op->type, true, !range_is_empty(op_fold(&checked, operands)));
}

range overflow_flag_solve(const operation *op, unsigned which, range result, const range *operands)
{
    bool may_overflow = allows_true(result), may_fit = irange_contains(result, 0);
    if (which == 2 || (may_overflow && may_fit))
        return operands[which];
    const range_type *target = operands[2]->type;
    arena *memory = type_arena(target);
    interval hull = exact_hull(op, operands);
    irange_builder exact, out;
    irange_begin(&exact, target);
    if (may_fit)
        irange_add(&exact, hull.low, hull.high);
    if (may_overflow && num_lt(hull.low, target->min))
        irange_insert(&exact, hull.low, num_sub(memory, target->min, 1));
    if (may_overflow && num_lt(target->max, hull.high))
        irange_insert(&exact, num_add(memory, target->max, 1), hull.high);
    undo(&out, arithmetic_of(op->code), which, &exact, operands);
    return range_intersect(operands[which], irange_finish(&out));
}
