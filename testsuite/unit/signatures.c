#include "testsuite/unit/signatures.h"

#include "testsuite/unit/integer-samples.h"

enum { TEXT_SIZE = 4096 };

signature signature_of(opcode code, overflow_rule rule, const range_type *main,
                       const range_type *other, const range_type *third)
{
    range_pool *pool = main->pool;
    signature s = {{main, code, rule}, op_arity(code), {main, main, main}};
    switch (code) {
    case OP_ABSU:
        s.types[0] = type_integer(pool, main->precision, true);
        s.op.type = type_integer(pool, main->precision, false);
        break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        s.types[0] = other;
        s.types[1] = third;
        break;
    case OP_ADD_OVERFLOWS:
    case OP_SUB_OVERFLOWS:
    case OP_MUL_OVERFLOWS:
        s.op.type = s.types[0] = other;
        s.types[1] = third;
        break;
    case OP_SHL:
    case OP_SHR:
    case OP_ROTATE_LEFT:
    case OP_ROTATE_RIGHT:
        s.types[1] = other;
        break;
    case OP_POINTER_PLUS:
        s.op.type = s.types[0] = type_pointer(pool, main->precision);
        break;
    case OP_POINTER_DIFF:
        s.types[0] = s.types[1] = type_pointer(pool, main->precision);
        break;
    case OP_CONVERT:
    case OP_SQUARE:
    case OP_SELECT:
    case OP_CLZ:
    case OP_CTZ:
    case OP_LOG2:
    case OP_FFS:
    case OP_CLRSB:
    case OP_POPCOUNT:
    case OP_PARITY:
        s.types[0] = other;
        break;
    default:
        if (op_relation(code) != REL_NONE)
            s.op.type = other;
    }
    return s;
}

const char *signature_text(const signature *s, const range *operands)
{
    char *text = arena_alloc(type_arena(s->op.type), TEXT_SIZE);
    int length = snprintf(text, TEXT_SIZE, "%s to %c%u, rule %d", op_name(s->op.code),
                          s->op.type->is_signed ? 's' : 'u', s->op.type->precision, s->op.overflow);
    for (unsigned i = 0; i < s->arity && length < TEXT_SIZE; i++)
        length += snprintf(text + length, TEXT_SIZE - length, ", %c%u %s",
                           s->types[i]->is_signed ? 's' : 'u', s->types[i]->precision,
                           irange_text(operands[i]));
    return text;
}
