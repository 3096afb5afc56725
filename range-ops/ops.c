/* The table of operators, and what is common to all of them. */
#include "range-ops/frange.h"
#include "range-ops/operators.h"

/* An operator without a row takes floating operands only. */
typedef struct operator_row {
    op_folder *fold;
    op_solver *solve;
    /* Null if the result always fits. */
    op_overflow_test *may_overflow;
    relation if_true;
} operator_row;

#define ROW(family, overflow_test)                                                                 \
    {                                                                                              \
        family##_fold, family##_solve, overflow_test, REL_NONE                                     \
    }
#define COMPARISON(if_true)                                                                        \
    {                                                                                              \
        comparison_fold, comparison_solve, NULL, if_true                                           \
    }

static const operator_row rows[OPCODE_COUNT] = {
    [OP_CONVERT] = ROW(conversion, conversion_may_overflow),
    [OP_NEGATE] = ROW(negation, arithmetic_may_overflow),
    [OP_ABS] = ROW(magnitude, arithmetic_may_overflow),
    [OP_ABSU] = ROW(magnitude, NULL),
    [OP_NOT] = ROW(complement, NULL),
    [OP_ADD] = ROW(sum, arithmetic_may_overflow),
    [OP_SUB] = ROW(sum, arithmetic_may_overflow),
    [OP_MUL] = ROW(product, arithmetic_may_overflow),
    [OP_SQUARE] = ROW(square, arithmetic_may_overflow),
    [OP_ADD_OVERFLOWS] = ROW(overflow_flag, NULL),
    [OP_SUB_OVERFLOWS] = ROW(overflow_flag, NULL),
    [OP_MUL_OVERFLOWS] = ROW(overflow_flag, NULL),
    [OP_DIV] = ROW(quotient, division_may_overflow),
    [OP_FLOOR_DIV] = ROW(quotient, division_may_overflow),
    [OP_CEIL_DIV] = ROW(quotient, division_may_overflow),
    [OP_ROUND_DIV] = ROW(quotient, division_may_overflow),
    [OP_EXACT_DIV] = ROW(quotient, division_may_overflow),
    [OP_MOD] = ROW(remainder, division_may_overflow),
    [OP_FLOOR_MOD] = ROW(remainder, division_may_overflow),
    [OP_CEIL_MOD] = ROW(remainder, division_may_overflow),
    [OP_ROUND_MOD] = ROW(remainder, division_may_overflow),
    [OP_SHL] = ROW(shift, left_shift_may_overflow),
    [OP_SHR] = ROW(shift, NULL),
    [OP_ROTATE_LEFT] = ROW(rotation, NULL),
    [OP_ROTATE_RIGHT] = ROW(rotation, NULL),
    [OP_AND] = ROW(bitwise, NULL),
    [OP_OR] = ROW(bitwise, NULL),
    [OP_XOR] = ROW(bitwise, NULL),
    [OP_MIN] = ROW(extremum, NULL),
    [OP_MAX] = ROW(extremum, NULL),
    [OP_LT] = COMPARISON(REL_LT),
    [OP_LE] = COMPARISON(REL_LE),
    [OP_GT] = COMPARISON(REL_GT),
    [OP_GE] = COMPARISON(REL_GE),
    [OP_EQ] = COMPARISON(REL_EQ),
    [OP_NE] = COMPARISON(REL_NE | REL_UNORDERED),
    [OP_SELECT] = ROW(selection, NULL),
    [OP_POINTER_PLUS] = ROW(pointer_plus, pointer_plus_may_overflow),
    [OP_POINTER_DIFF] = ROW(pointer_diff, arithmetic_may_overflow),
    [OP_CLZ] = ROW(bit_count, NULL),
    [OP_CTZ] = ROW(bit_count, NULL),
    [OP_LOG2] = ROW(bit_count, NULL),
    [OP_FFS] = ROW(bit_count, NULL),
    [OP_CLRSB] = ROW(bit_count, NULL),
    [OP_POPCOUNT] = ROW(bit_count, NULL),
    [OP_PARITY] = ROW(bit_count, NULL),
    [OP_BSWAP] = ROW(byte_swap, NULL),
    [OP_UNLT] = COMPARISON(REL_LT | REL_UNORDERED),
    [OP_UNLE] = COMPARISON(REL_LE | REL_UNORDERED),
    [OP_UNGT] = COMPARISON(REL_GT | REL_UNORDERED),
    [OP_UNGE] = COMPARISON(REL_GE | REL_UNORDERED),
    [OP_UNEQ] = COMPARISON(REL_EQ | REL_UNORDERED),
    [OP_LTGT] = COMPARISON(REL_NE),
    [OP_ORDERED] = COMPARISON(REL_ORDERED),
    [OP_UNORDERED] = COMPARISON(REL_UNORDERED),
};

const char *op_name(opcode code)
{
#define OPCODE_NAME(code, name, arity) name,
    static const char *const names[] = {OPCODES(OPCODE_NAME)};
    return names[code];
}

unsigned op_arity(opcode code)
{
#define OPCODE_ARITY(code, name, arity) arity,
    static const unsigned char arities[] = {OPCODES(OPCODE_ARITY)};
    return arities[code];
}

relation op_relation(opcode code)
{
    return rows[code].if_true;
}

static inline bool lacks_operand(opcode code, const range *operands)
{
    unsigned needed = code == OP_SELECT || op_is_bit_scan(code) ? 1 : op_arity(code);
    return range_is_empty(operands[0]) || (needed > 1 && range_is_empty(operands[1])) ||
           (needed > 2 && range_is_empty(operands[2]));
}

static inline bool is_floating(const operation *op, const range *operands)
{
    return (op->type->kind == TYPE_FLOAT || operands[0]->type->kind == TYPE_FLOAT) &&
           op->code != OP_SELECT && op_relation(op->code) == REL_NONE;
}

range op_fold(const operation *op, const range *operands)
{
    if (lacks_operand(op->code, operands))
        return op->type->empty;
    if (is_floating(op, operands))
        return frange_fold(op, operands);
    return rows[op->code].fold(op, operands);
}

range op_solve(const operation *op, unsigned which, range result, const range *operands)
{
    if (range_is_empty(result) || lacks_operand(op->code, operands))
        return operands[which]->type->empty;
    if (is_floating(op, operands))
        return frange_solve(op, which, result, operands);
    return rows[op->code].solve(op, which, result, operands);
}

bool op_may_overflow(const operation *op, const range *operands)
{
    if (lacks_operand(op->code, operands))
        return false;
    op_overflow_test *test = rows[op->code].may_overflow;
    return is_floating(op, operands) || (test && test(op, operands));
}
