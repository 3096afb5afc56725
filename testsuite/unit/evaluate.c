#include "testsuite/unit/evaluate.h"

#include <stdlib.h>

typedef struct evaluation {
    const operation *op;
    const range_type *const *types;
    mpz_t a, b, c, result, scratch;
} evaluation;

static void wrap(mpz_ptr value, unsigned precision, bool is_signed)
{
    mpz_fdiv_r_2exp(value, value, precision);
    if (is_signed && mpz_tstbit(value, precision - 1))
        mpz_cdiv_r_2exp(value, value, precision);
}

void num_to_mpz(mpz_ptr out, num n)
{
    if (n == (long)n) {
        mpz_set_si(out, (long)n);
        return;
    }
    arena scratch = {0};
    unsigned count = num_bit_length(num_abs(&scratch, n)) / 64 + 1;
    int64_t *words = ARENA_NEW(&scratch, int64_t, count);
    num_to_words(n, words, count);
    mpz_import(out, count, -1, sizeof *words, 0, 0, words);
    wrap(out, 64 * count, true);
    arena_release(&scratch);
}

num num_from_mpz(arena *memory, mpz_srcptr value)
{
    if (mpz_fits_slong_p(value))
        return mpz_get_si(value);
    unsigned count = (unsigned)mpz_size(value) + 1;
    int64_t *words = ARENA_NEW(memory, int64_t, count);
    mpz_t pattern;
    mpz_init_set(pattern, value);
    wrap(pattern, 64 * count, false);
    mpz_export(words, NULL, -1, sizeof *words, 0, 0, pattern);
    mpz_clear(pattern);
    return num_from_words(memory, words, count);
}

static bool result_fits(evaluation *e, const range_type *type)
{
    mpz_set(e->scratch, e->result);
    wrap(e->scratch, type->precision, type->is_signed);
    return mpz_cmp(e->scratch, e->result) == 0;
}

static bool divide(evaluation *e)
{
    opcode code = e->op->code;
    if (mpz_sgn(e->b) == 0 || (code == OP_EXACT_DIV && !mpz_divisible_p(e->a, e->b)))
        return false;
    if (code == OP_FLOOR_DIV || code == OP_FLOOR_MOD) {
        mpz_fdiv_q(e->result, e->a, e->b);
    } else if (code == OP_CEIL_DIV || code == OP_CEIL_MOD) {
        mpz_cdiv_q(e->result, e->a, e->b);
    } else {
        mpz_tdiv_qr(e->result, e->scratch, e->a, e->b);
        mpz_mul_2exp(e->scratch, e->scratch, 1);
        if ((code == OP_ROUND_DIV || code == OP_ROUND_MOD) && mpz_cmpabs(e->scratch, e->b) >= 0) {
            mpz_set_si(e->scratch, mpz_sgn(e->a) == mpz_sgn(e->b) ? 1 : -1);
            mpz_add(e->result, e->result, e->scratch);
        }
    }
    if (code == OP_MOD || code == OP_FLOOR_MOD || code == OP_CEIL_MOD || code == OP_ROUND_MOD) {
        mpz_mul(e->scratch, e->result, e->b);
        mpz_sub(e->result, e->a, e->scratch);
    }
    return true;
}

static bool shift(evaluation *e)
{
    if (mpz_sgn(e->b) < 0 || mpz_cmp_ui(e->b, e->op->type->precision) >= 0)
        return false;
    if (e->op->code == OP_SHL)
        mpz_mul_2exp(e->result, e->a, mpz_get_ui(e->b));
    else
        mpz_fdiv_q_2exp(e->result, e->a, mpz_get_ui(e->b));
    return true;
}

/* Rotations and the byte swap. */
static bool permute(evaluation *e)
{
    unsigned long precision = e->op->type->precision, count = mpz_fdiv_ui(e->b, precision);
    if (e->op->code == OP_BSWAP && precision % 8 != 0)
        return false;
    for (unsigned long bit = 0; bit < precision; bit++) {
        unsigned long source = (bit + count) % precision;
        if (e->op->code == OP_ROTATE_LEFT)
            source = (bit + precision - count) % precision;
        if (e->op->code == OP_BSWAP)
            source = precision - 8 - bit / 8 * 8 + bit % 8;
        if (mpz_tstbit(e->a, source))
            mpz_setbit(e->result, bit);
    }
    return true;
}

static void count_bits(evaluation *e)
{
    unsigned precision = e->types[0]->precision, leading = 0;
    opcode code = e->op->code;
    wrap(e->a, precision, false);
    int top = mpz_tstbit(e->a, precision - 1);
    while (leading < precision && mpz_tstbit(e->a, precision - 1 - leading) == top)
        leading++;
    if (mpz_sgn(e->a) == 0 && code != OP_CLRSB)
        mpz_set(e->result, e->b);
    else if (code == OP_CLZ)
        mpz_set_ui(e->result, top ? 0 : leading);
    else if (code == OP_LOG2)
        mpz_set_ui(e->result, mpz_sizeinbase(e->a, 2) - 1);
    else if (code == OP_CLRSB)
        mpz_set_ui(e->result, leading - 1);
    else if (code == OP_CTZ || code == OP_FFS)
        mpz_set_ui(e->result, mpz_scan1(e->a, 0) + (code == OP_FFS));
    else
        mpz_set_ui(e->result, code == OP_PARITY ? mpz_popcount(e->a) % 2 : mpz_popcount(e->a));
}

static bool compare(opcode code, int order)
{
    return order < 0   ? code == OP_LT || code == OP_LE || code == OP_NE
           : order > 0 ? code == OP_GT || code == OP_GE || code == OP_NE
                       : code == OP_LE || code == OP_GE || code == OP_EQ;
}

static bool offset_pointer(evaluation *e)
{
    mpz_add(e->result, e->a, e->b);
    wrap(e->result, e->op->type->precision, false);
    return overflow_yields_value(e->op->overflow) || mpz_sgn(e->result) != 0 || mpz_sgn(e->a) == 0;
}

/* Sets the result before it is fitted to its type; false if there is none. */
static bool compute(evaluation *e)
{
    static void (*const unary[OPCODE_COUNT])(mpz_ptr, mpz_srcptr) = {
        [OP_CONVERT] = mpz_set, [OP_NEGATE] = mpz_neg, [OP_ABS] = mpz_abs,
        [OP_ABSU] = mpz_abs,    [OP_NOT] = mpz_com,
    };
    static void (*const binary[OPCODE_COUNT])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [OP_ADD] = mpz_add,           [OP_SUB] = mpz_sub,
        [OP_MUL] = mpz_mul,           [OP_ADD_OVERFLOWS] = mpz_add,
        [OP_SUB_OVERFLOWS] = mpz_sub, [OP_MUL_OVERFLOWS] = mpz_mul,
        [OP_AND] = mpz_and,           [OP_OR] = mpz_ior,
        [OP_XOR] = mpz_xor,           [OP_POINTER_DIFF] = mpz_sub,
    };
    opcode code = e->op->code;
    if (unary[code]) {
        unary[code](e->result, e->a);
        return true;
    }
    if (binary[code]) {
        binary[code](e->result, e->a, e->b);
        if (op_arity(code) == 3)
            mpz_set_ui(e->result, !result_fits(e, e->types[2]));
        return true;
    }
    switch (code) {
    case OP_SQUARE:
        mpz_mul(e->result, e->a, e->a);
        return true;
    case OP_DIV:
    case OP_FLOOR_DIV:
    case OP_CEIL_DIV:
    case OP_ROUND_DIV:
    case OP_EXACT_DIV:
    case OP_MOD:
    case OP_FLOOR_MOD:
    case OP_CEIL_MOD:
    case OP_ROUND_MOD:
        return divide(e);
    case OP_SHL:
    case OP_SHR:
        return shift(e);
    case OP_ROTATE_LEFT:
    case OP_ROTATE_RIGHT:
    case OP_BSWAP:
        return permute(e);
    case OP_MIN:
    case OP_MAX:
        mpz_set(e->result, (mpz_cmp(e->a, e->b) < 0) == (code == OP_MIN) ? e->a : e->b);
        return true;
    case OP_LT:
    case OP_LE:
    case OP_GT:
    case OP_GE:
    case OP_EQ:
    case OP_NE:
        mpz_set_ui(e->result, compare(code, mpz_cmp(e->a, e->b)));
        return true;
    case OP_SELECT:
        mpz_set(e->result, mpz_sgn(e->a) ? e->b : e->c);
        return true;
    case OP_POINTER_PLUS:
        return offset_pointer(e);
    case OP_CLZ:
    case OP_CTZ:
    case OP_LOG2:
    case OP_FFS:
    case OP_CLRSB:
    case OP_POPCOUNT:
    case OP_PARITY:
        count_bits(e);
        return true;
    default:
        fprintf(stderr, "evaluate: %s is not an integer operator\n", op_name(code));
        abort();
    }
}

static bool obeys_overflow_rule(opcode code)
{
    static const bool obeys[OPCODE_COUNT] = {
        [OP_POINTER_DIFF] = true, [OP_NEGATE] = true,    [OP_ABS] = true,
        [OP_ADD] = true,          [OP_SUB] = true,       [OP_MUL] = true,
        [OP_SQUARE] = true,       [OP_DIV] = true,       [OP_FLOOR_DIV] = true,
        [OP_CEIL_DIV] = true,     [OP_ROUND_DIV] = true, [OP_EXACT_DIV] = true,
        [OP_MOD] = true,          [OP_FLOOR_MOD] = true, [OP_CEIL_MOD] = true,
        [OP_ROUND_MOD] = true,
    };
    return obeys[code];
}

/* Gives the wrapped result, if there is one, and whether wrapping changed it. */
static bool run(const operation *op, const range_type *const *types, const num *operands,
                num *result, bool *wrapped)
{
    evaluation e = {.op = op, .types = types};
    mpz_ptr inputs[MAX_ARITY] = {e.a, e.b, e.c};
    mpz_inits(e.a, e.b, e.c, e.result, e.scratch, NULL);
    for (unsigned i = 0; i < MAX_ARITY && i < op_arity(op->code); i++)
        num_to_mpz(inputs[i], operands[i]);
    bool is_defined = compute(&e);
    *wrapped = !result_fits(&e, op->type);
    *result = num_from_mpz(type_arena(op->type), e.scratch);
    mpz_clears(e.a, e.b, e.c, e.result, e.scratch, NULL);
    return is_defined;
}

bool evaluate(const operation *op, const range_type *const *operand_types, const num *operands,
              num *result)
{
    bool wrapped;
    return run(op, operand_types, operands, result, &wrapped) &&
           (!wrapped || !obeys_overflow_rule(op->code) || overflow_yields_value(op->overflow));
}

bool evaluate_overflows(const operation *op, const range_type *const *operand_types,
                        const num *operands)
{
    num result;
    bool wrapped;
    return run(op, operand_types, operands, &result, &wrapped) && wrapped &&
           (obeys_overflow_rule(op->code) || op->code == OP_CONVERT || op->code == OP_SHL);
}
