/* The types that each integer operator may be applied to. */
#ifndef RANGER_SIGNATURES_H
#define RANGER_SIGNATURES_H

#include "range-ops/ops.h"

typedef struct signature {
    operation op;
    unsigned arity;
    const range_type *types[MAX_ARITY];
} signature;

/* The integer operators come first among the opcodes. */
enum { INTEGER_OPCODE_COUNT = OP_BSWAP + 1 };

/* CODE on MAIN, with OTHER and THIRD wherever the operator lets a type differ from it. */
signature signature_of(opcode code, overflow_rule rule, const range_type *main,
                       const range_type *other, const range_type *third);
/* The operation and its operands, for a message. */
const char *signature_text(const signature *s, const range *operands);

#endif
