/* Pointer arithmetic.  Addresses are not known, so only nullness and alignment are followed. */
#include "range-ops/operators.h"

static bool is_zero(range r)
{
    return r == r->type->zero;
}

/* The values of R that are aligned as A + B, or as A - B, is. */
static range aligned_as(range r, opcode code, range a, range b)
{
    if (!may_know_low_bits(a) || !may_know_low_bits(b))
        return r;
    arena *memory = type_arena(r->type);
    known_bits left = irange_extended_bits(a), right = irange_extended_bits(b);
    known_bits bits =
        code == OP_ADD ? bits_add(memory, left, right) : bits_sub(memory, left, right);
    return irange_with_bits(r,
                            bits_keep_low(memory, bits, bits_low_known(bits, r->type->precision)));
}

range pointer_plus_fold(const operation *op, const range *operands)
{
    range base = operands[0], offset = operands[1];
    if (is_zero(offset))
        return irange_cast(base, op->type);
    /* A sum of constants that gives null is undefined, but null is the safer answer. */
    if (overflow_yields_value(op->overflow) ||
        (irange_is_constant(base) && irange_is_constant(offset)))
        return sum_fold(&(operation){op->type, OP_ADD, OVERFLOW_WRAPS}, operands);
    bool may_be_null = irange_contains(base, 0) && irange_contains(offset, 0);
    return aligned_as(may_be_null ? op->type->varying : op->type->nonzero, OP_ADD, base, offset);
}

range pointer_plus_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which], other = operands[1 - which];
    if (overflow_yields_value(op->overflow) || is_zero(other))
        return sum_solve(&(operation){op->type, OP_ADD, OVERFLOW_WRAPS}, which, result, operands);
    if (is_zero(result))
        return irange_contains(other, 0) ? irange_clamp(operand, 0, 0) : operand->type->empty;
    return aligned_as(operand, OP_SUB, result, other);
}

bool pointer_plus_may_overflow(const operation *op, const range *operands)
{
    (void)op;
    return !is_zero(operands[1]);
}

range pointer_diff_fold(const operation *op, const range *operands)
{
    return sum_fold(&(operation){op->type, OP_SUB, op->overflow}, operands);
}

range pointer_diff_solve(const operation *op, unsigned which, range result, const range *operands)
{
    return sum_solve(&(operation){op->type, OP_SUB, op->overflow}, which, result, operands);
}
