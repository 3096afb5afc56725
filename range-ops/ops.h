/* Each operator on ranges: its result from its operands, and an operand from the result.

   Operands on which an operation is undefined or traps produce no value, so a result can be empty.
   An empty operand gives an empty result, except in the arm that a selection does not take and in
   the second operand of OP_CLZ, OP_CTZ and OP_LOG2. */
#ifndef RANGER_OPS_H
#define RANGER_OPS_H

#include "range-ops/irange.h"

/* X(CODE, name, operand count).  Unless a comment says otherwise, operands have the result's type;
   a comparison's operands share a type, and its result is 0 or 1 converted to any integer type. */
#define OPCODES(X)                                                                                 \
    /* Between any two types; from floating point to integer it truncates. */                      \
    X(OP_CONVERT, "convert", 1)                                                                    \
    X(OP_NEGATE, "negate", 1)                                                                      \
    X(OP_ABS, "abs", 1)                                                                            \
    /* The magnitude of a signed value, in the unsigned type of its precision. */                  \
    X(OP_ABSU, "absu", 1)                                                                          \
    X(OP_NOT, "not", 1)                                                                            \
    /* Integer operands of these four may have any types, which covers widening multiplication     \
       and the overflow built-ins: the exact result is fitted to the result's type. */             \
    X(OP_ADD, "add", 2)                                                                            \
    X(OP_SUB, "sub", 2)                                                                            \
    X(OP_MUL, "mul", 2)                                                                            \
    X(OP_SQUARE, "square", 1)                                                                      \
    /* 1 if the exact result does not fit the type of the third operand, whose value is unused. */ \
    X(OP_ADD_OVERFLOWS, "add-overflows", 3)                                                        \
    X(OP_SUB_OVERFLOWS, "sub-overflows", 3)                                                        \
    X(OP_MUL_OVERFLOWS, "mul-overflows", 3)                                                        \
    /* Truncates integers; also floating division. */                                              \
    X(OP_DIV, "div", 2)                                                                            \
    X(OP_FLOOR_DIV, "floor-div", 2)                                                                \
    X(OP_CEIL_DIV, "ceil-div", 2)                                                                  \
    X(OP_ROUND_DIV, "round-div", 2)                                                                \
    /* Undefined if there is a remainder. */                                                       \
    X(OP_EXACT_DIV, "exact-div", 2)                                                                \
    /* The least value modulo -1 is 0, although op_may_overflow is true of it. */                  \
    X(OP_MOD, "mod", 2)                                                                            \
    X(OP_FLOOR_MOD, "floor-mod", 2)                                                                \
    X(OP_CEIL_MOD, "ceil-mod", 2)                                                                  \
    X(OP_ROUND_MOD, "round-mod", 2)                                                                \
    /* The count has any integer type.  One outside [0, precision) is undefined if the range also  \
       holds valid counts, and otherwise gives any value.  A left shift always wraps. */           \
    X(OP_SHL, "shl", 2)                                                                            \
    X(OP_SHR, "shr", 2)                                                                            \
    /* Any count, modulo the precision. */                                                         \
    X(OP_ROTATE_LEFT, "rotate-left", 2)                                                            \
    X(OP_ROTATE_RIGHT, "rotate-right", 2)                                                          \
    X(OP_AND, "and", 2)                                                                            \
    X(OP_OR, "or", 2)                                                                              \
    X(OP_XOR, "xor", 2)                                                                            \
    /* On floating point, either operand if one is a NaN or both are zeros. */                     \
    X(OP_MIN, "min", 2)                                                                            \
    X(OP_MAX, "max", 2)                                                                            \
    X(OP_LT, "lt", 2)                                                                              \
    X(OP_LE, "le", 2)                                                                              \
    X(OP_GT, "gt", 2)                                                                              \
    X(OP_GE, "ge", 2)                                                                              \
    X(OP_EQ, "eq", 2)                                                                              \
    X(OP_NE, "ne", 2)                                                                              \
    /* The second operand if the first, of any integer type, is not zero; otherwise the third. */  \
    X(OP_SELECT, "select", 3)                                                                      \
    /* The offset is an integer of the pointer's precision, read as signed.  Unless the operation  \
       wraps, only null plus zero is null. */                                                      \
    X(OP_POINTER_PLUS, "pointer-plus", 2)                                                          \
    X(OP_POINTER_DIFF, "pointer-diff", 2)                                                          \
    /* Counts in a first operand of any integer type.  The second operand, of the result's type,   \
       is the result for zero. */                                                                  \
    X(OP_CLZ, "clz", 2)                                                                            \
    X(OP_CTZ, "ctz", 2)                                                                            \
    /* The place of the highest set bit. */                                                        \
    X(OP_LOG2, "log2", 2)                                                                          \
    X(OP_FFS, "ffs", 1)                                                                            \
    X(OP_CLRSB, "clrsb", 1)                                                                        \
    X(OP_POPCOUNT, "popcount", 1)                                                                  \
    X(OP_PARITY, "parity", 1)                                                                      \
    X(OP_BSWAP, "bswap", 1)                                                                        \
    /* The rest take floating operands only. */                                                    \
    X(OP_UNLT, "unlt", 2)                                                                          \
    X(OP_UNLE, "unle", 2)                                                                          \
    X(OP_UNGT, "ungt", 2)                                                                          \
    X(OP_UNGE, "unge", 2)                                                                          \
    X(OP_UNEQ, "uneq", 2)                                                                          \
    X(OP_LTGT, "ltgt", 2)                                                                          \
    X(OP_ORDERED, "ordered", 2)                                                                    \
    X(OP_UNORDERED, "unordered", 2)                                                                \
    /* Any nonzero integer if the sign bit is set, otherwise 0. */                                 \
    X(OP_SIGNBIT, "signbit", 1)                                                                    \
    X(OP_COPYSIGN, "copysign", 2)                                                                  \
    X(OP_SQRT, "sqrt", 1)                                                                          \
    /* These two ignore a NaN operand.  Where it may be signalling, use OP_MIN and OP_MAX. */      \
    X(OP_FMIN, "fmin", 2)                                                                          \
    X(OP_FMAX, "fmax", 2)                                                                          \
    X(OP_FMA, "fma", 3)                                                                            \
    X(OP_SIN, "sin", 1)                                                                            \
    X(OP_COS, "cos", 1)                                                                            \
    X(OP_FLOOR, "floor", 1)                                                                        \
    X(OP_CEIL, "ceil", 1)                                                                          \
    X(OP_TRUNC, "trunc", 1)                                                                        \
    X(OP_ROUND, "round", 1)                                                                        \
    /* To an integral value in the current rounding mode. */                                       \
    X(OP_RINT, "rint", 1)

#define OPCODE_ENUMERATOR(code, name, arity) code,
typedef enum { OPCODES(OPCODE_ENUMERATOR) OPCODE_COUNT } opcode;
#undef OPCODE_ENUMERATOR

enum { MAX_ARITY = 3 };

/* Whether the second operand is the result for zero. */
static inline bool op_is_bit_scan(opcode code)
{
    return code == OP_CLZ || code == OP_CTZ || code == OP_LOG2;
}

/* What becomes of an integer result that its type cannot hold.  Conversions always wrap. */
typedef enum {
    /* It is reduced modulo 2^precision. */
    OVERFLOW_WRAPS,
    /* It does not happen. */
    OVERFLOW_UNDEFINED,
    /* It may happen and stops the program: it yields no value, but the operation must stay. */
    OVERFLOW_TRAPS,
    /* It is reported, and the program goes on with the wrapped value: the operation must stay. */
    OVERFLOW_REPORTS,
} overflow_rule;

typedef struct operation {
    const range_type *type;
    opcode code;
    overflow_rule overflow;
} operation;

static inline bool overflow_yields_value(overflow_rule rule)
{
    return rule == OVERFLOW_WRAPS || rule == OVERFLOW_REPORTS;
}

static inline bool overflow_is_checked(overflow_rule rule)
{
    return rule == OVERFLOW_TRAPS || rule == OVERFLOW_REPORTS;
}

/* A set of the ways in which two values may compare.  The code calls each one an order. */
typedef unsigned relation;
enum {
    REL_NONE = 0,
    REL_LT = 1,
    REL_EQ = 2,
    REL_GT = 4,
    REL_UNORDERED = 8,
    REL_LE = REL_LT | REL_EQ,
    REL_GE = REL_GT | REL_EQ,
    REL_NE = REL_LT | REL_GT,
    REL_ORDERED = REL_LT | REL_EQ | REL_GT,
    REL_ANY = REL_ORDERED | REL_UNORDERED,
};

static inline relation relation_swap(relation r)
{
    return (r & (REL_EQ | REL_UNORDERED)) | (r & REL_LT) << 2 | (r & REL_GT) >> 2;
}

/* The operator whose overflow a flag such as OP_ADD_OVERFLOWS tests; otherwise CODE itself. */
static inline opcode arithmetic_of(opcode code)
{
    switch (code) {
    case OP_ADD_OVERFLOWS:
        return OP_ADD;
    case OP_SUB_OVERFLOWS:
        return OP_SUB;
    case OP_MUL_OVERFLOWS:
        return OP_MUL;
    default:
        return code;
    }
}

const char *op_name(opcode code);
unsigned op_arity(opcode code);
/* The orders for which a comparison is true, which for OP_NE include REL_UNORDERED; REL_NONE for
   any other operator. */
relation op_relation(opcode code);

/* The orders of two integers or pointers for which a comparison gives OUTCOME. */
static inline relation op_order(opcode code, bool outcome)
{
    return (outcome ? op_relation(code) : ~op_relation(code)) & REL_ORDERED;
}

/* The orders in which a value of A and one of B, of one type, may stand.  Makes no range. */
relation range_order(range a, range b);
/* The values of A that stand in one of the orders WANTED to some value of B. */
range range_satisfying(range a, relation wanted, range b);

range op_fold(const operation *op, const range *operands);
/* The values of OPERANDS[WHICH] for which the result can be in RESULT. */
range op_solve(const operation *op, unsigned which, range result, const range *operands);
/* False only if the exact result of integer arithmetic or of an integer conversion always fits the
   result's type, whatever the overflow rule. */
bool op_may_overflow(const operation *op, const range *operands);

#endif
