/* Which of the engine's operations a GIMPLE statement is, if any. */
#ifndef RANGER_OPERATIONS_H
#define RANGER_OPERATIONS_H

#include "plugin/read/view.h"

/* X(opcode, tree code) for the operators that both sides have in the same form. */
#define SHARED_OPERATORS(X)                                                                        \
    X(OP_NEGATE, NEGATE_EXPR)                                                                      \
    X(OP_ABS, ABS_EXPR)                                                                            \
    X(OP_ABSU, ABSU_EXPR)                                                                          \
    X(OP_NOT, BIT_NOT_EXPR)                                                                        \
    X(OP_ADD, PLUS_EXPR)                                                                           \
    X(OP_SUB, MINUS_EXPR)                                                                          \
    X(OP_MUL, MULT_EXPR)                                                                           \
    X(OP_DIV, TRUNC_DIV_EXPR)                                                                      \
    X(OP_FLOOR_DIV, FLOOR_DIV_EXPR)                                                                \
    X(OP_CEIL_DIV, CEIL_DIV_EXPR)                                                                  \
    X(OP_ROUND_DIV, ROUND_DIV_EXPR)                                                                \
    X(OP_EXACT_DIV, EXACT_DIV_EXPR)                                                                \
    X(OP_MOD, TRUNC_MOD_EXPR)                                                                      \
    X(OP_FLOOR_MOD, FLOOR_MOD_EXPR)                                                                \
    X(OP_CEIL_MOD, CEIL_MOD_EXPR)                                                                  \
    X(OP_ROUND_MOD, ROUND_MOD_EXPR)                                                                \
    X(OP_SHL, LSHIFT_EXPR)                                                                         \
    X(OP_SHR, RSHIFT_EXPR)                                                                         \
    X(OP_ROTATE_LEFT, LROTATE_EXPR)                                                                \
    X(OP_ROTATE_RIGHT, RROTATE_EXPR)                                                               \
    X(OP_AND, BIT_AND_EXPR)                                                                        \
    X(OP_OR, BIT_IOR_EXPR)                                                                         \
    X(OP_XOR, BIT_XOR_EXPR)                                                                        \
    X(OP_MIN, MIN_EXPR)                                                                            \
    X(OP_MAX, MAX_EXPR)                                                                            \
    X(OP_LT, LT_EXPR)                                                                              \
    X(OP_LE, LE_EXPR)                                                                              \
    X(OP_GT, GT_EXPR)                                                                              \
    X(OP_GE, GE_EXPR)                                                                              \
    X(OP_EQ, EQ_EXPR)                                                                              \
    X(OP_NE, NE_EXPR)                                                                              \
    X(OP_UNLT, UNLT_EXPR)                                                                          \
    X(OP_UNLE, UNLE_EXPR)                                                                          \
    X(OP_UNGT, UNGT_EXPR)                                                                          \
    X(OP_UNGE, UNGE_EXPR)                                                                          \
    X(OP_UNEQ, UNEQ_EXPR)                                                                          \
    X(OP_LTGT, LTGT_EXPR)                                                                          \
    X(OP_ORDERED, ORDERED_EXPR)                                                                    \
    X(OP_UNORDERED, UNORDERED_EXPR)

struct decoded_operation {
    operation op;
    unsigned count;
    ir_node *operands[MAX_ARITY];
    bool is_fixed_form;
};

/* Each is false unless the statement is an operation whose operands have the types that ops.h
   asks for.  TYPE is that of the result. */
bool decode_assignment(function_view &view, const gassign *assignment, const range_type *type,
                       decoded_operation *decoded);
bool decode_call(function_view &view, const gcall *call, combined_fn callee, const range_type *type,
                 decoded_operation *decoded);

/* The operator of a tree code, or OPCODE_COUNT. */
opcode opcode_for(tree_code code);

/* A boolean from a vector, whose true value is all ones. */
inline bool is_mask_type(tree type)
{
    return TREE_CODE(type) == BOOLEAN_TYPE && !TYPE_UNSIGNED(type);
}

inline bool is_overflow_check(const gimple *statement)
{
    return gimple_call_internal_p(statement, IFN_UBSAN_CHECK_ADD) ||
           gimple_call_internal_p(statement, IFN_UBSAN_CHECK_SUB) ||
           gimple_call_internal_p(statement, IFN_UBSAN_CHECK_MUL);
}

#endif
