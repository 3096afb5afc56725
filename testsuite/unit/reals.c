#include "testsuite/unit/reals.h"

#include "testsuite/unit/check.h"
#include "testsuite/unit/evaluate.h"

#include <mpfr.h>
#include <stdlib.h>

typedef union pun {
    double real;
    uint64_t bits;
} pun;

const range_type *real_type(range_pool *pool, bool is_double)
{
    static const float_format formats[] = {
        {.digits = FLT_MANT_DIG, .min_exponent = FLT_MIN_EXP, .max_exponent = FLT_MAX_EXP},
        {.digits = DBL_MANT_DIG, .min_exponent = DBL_MIN_EXP, .max_exponent = DBL_MAX_EXP}};
    return type_float(pool, formats[is_double]);
}

static bool is_single(const range_type *type)
{
    return type->format.digits == FLT_MANT_DIG;
}

num real_to_num(const range_type *type, double value)
{
    return (pun){.real = is_single(type) ? (float)value : value}.bits;
}

double real_from_num(num bits)
{
    return (pun){.bits = (uint64_t)bits}.real;
}

double real_sample(uint64_t *seed)
{
    static const double special[] = {
        0,       0,       0.1,     0.5,     1 + DBL_EPSILON, 0x1p24,       0x1p31,   0x1p53,
        FLT_MAX, DBL_MAX, FLT_MIN, DBL_MIN, FLT_TRUE_MIN,    DBL_TRUE_MIN, INFINITY, NAN};
    double size = random_below(seed, 3)
                      ? random_below(seed, 9) / (random_below(seed, 2) ? 1.0 : 4.0)
                      : special[random_below(seed, sizeof special / sizeof *special)];
    return random_below(seed, 3) ? size : -size;
}

relation order_of(const range_type *type, num a, num b)
{
    if (type->kind != TYPE_FLOAT)
        return num_lt(a, b) ? REL_LT : num_eq(a, b) ? REL_EQ : REL_GT;
    double x = real_from_num(a), y = real_from_num(b);
    return x < y ? REL_LT : x == y ? REL_EQ : x > y ? REL_GT : REL_UNORDERED;
}

/* Going through a double would round twice. */
static num from_integer(const range_type *type, num value)
{
    mpz_t exact;
    mpz_init(exact);
    num_to_mpz(exact, value);
    MPFR_DECL_INIT(rounded, DBL_MANT_DIG);
    MPFR_DECL_INIT(single, FLT_MANT_DIG);
    mpfr_ptr target = is_single(type) ? single : rounded;
    mpfr_set_z(target, exact, MPFR_RNDN);
    mpz_clear(exact);
    return real_to_num(type, mpfr_get_d(target, MPFR_RNDN));
}

static bool to_integer(const range_type *type, double value, num *result)
{
    if (!isfinite(value))
        return false;
    mpz_t whole;
    mpz_init_set_d(whole, value);
    *result = num_from_mpz(type_arena(type), whole);
    mpz_clear(whole);
    return num_le(type->min, *result) && num_le(*result, type->max);
}

/* A double has enough digits that these, rounded again to float, are still correctly rounded. */
static double compute(opcode code, double a, double b)
{
    static double (*const unary[OPCODE_COUNT])(double) = {
        [OP_ABS] = fabs,  [OP_SQRT] = sqrt,   [OP_FLOOR] = floor,
        [OP_CEIL] = ceil, [OP_TRUNC] = trunc, [OP_ROUND] = round};
    static double (*const binary[OPCODE_COUNT])(double, double) = {
        [OP_FMIN] = fmin, [OP_FMAX] = fmax, [OP_COPYSIGN] = copysign};
    if (unary[code] || binary[code])
        return unary[code] ? unary[code](a) : binary[code](a, b);
    switch (code) {
    case OP_CONVERT:
        return a;
    case OP_NEGATE:
        return -a;
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_SQUARE:
        return a * a;
    case OP_DIV:
        return a / b;
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    default:
        fprintf(stderr, "the interpreter has no floating %s\n", op_name(code));
        abort();
    }
}

bool real_evaluate(const operation *op, const range_type *const *types, const num *operands,
                   num *result)
{
    double a = real_from_num(operands[0]), b = real_from_num(operands[op_arity(op->code) > 1]);
    if (op->code == OP_SELECT)
        *result = operands[operands[0] ? 1 : 2];
    else if (types[0]->kind != TYPE_FLOAT)
        *result = from_integer(op->type, operands[0]);
    else if (op_relation(op->code))
        *result = op_relation(op->code) & order_of(types[0], operands[0], operands[1])
                      ? irange_low(irange_constant(op->type, 1))
                      : 0;
    else if (op->type->kind != TYPE_FLOAT)
        return to_integer(op->type, a, result);
    else
        *result = real_to_num(op->type, compute(op->code, a, b));
    return true;
}
