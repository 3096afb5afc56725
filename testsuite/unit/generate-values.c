/* The expressions and conditions of random functions.

   No call has two arguments that draw random numbers, as their order would be up to the compiler.
 */
#include "testsuite/unit/generate.h"
#include "testsuite/unit/integer-samples.h"
#include "testsuite/unit/reals.h"
#include "testsuite/unit/signatures.h"

static const range_type *integer_like(const range_type *type, bool is_signed)
{
    return type_integer(type->pool, type->precision, is_signed);
}

host_value *generate_constant(generator *g, const range_type *type)
{
    if (type->kind == TYPE_FLOAT)
        return host_real(type, real_sample(&g->seed));
    if (type->kind == TYPE_POINTER && chance(g, 70)) {
        host_value *address = host_constant(type, chance(g, 60) ? 0 : 4 + 4 * below(g, 8));
        address->known = address->number ? type->nonzero : type->zero;
        return address;
    }
    if (chance(g, 25))
        return host_constant(type, sample_value(&g->seed, type));
    return host_constant(type, chance(g, 85) ? (num)below(g, 1 + below(g, 12)) : -(num)below(g, 4));
}

host_value *generate_step(generator *g, const range_type *type, unsigned limit)
{
    num step = chance(g, 40) ? 1 : 1 + below(g, limit);
    return host_constant(type,
                         type->kind == TYPE_FLOAT ? step : num_min(step, num_max(type->max, 1)));
}

host_value *generate_unknown(generator *g, ir_kind kind, const range_type *type)
{
    host_value *name = kind == IR_PARAMETER ? host_input(g->function, kind, type)
                                            : host_append(flow_block(&g->at), kind, type);
    if (type->kind == TYPE_INTEGER && chance(g, 35))
        name->known = chance(g, 70) ? irange_between(type, 0, 1 + below(g, 20))
                                    : sample_range(&g->seed, type);
    return name;
}

static bool is_available(generator *g, const host_value *value)
{
    return !value->block || host_common_dominator(value->block, flow_block(&g->at)) == value->block;
}

host_value *generate_name(generator *g, const range_type *type)
{
    enum { ATTEMPTS = 12 };
    bool any_name = chance(g, 25);
    for (unsigned i = 0; i < 2 * ATTEMPTS; i++) {
        host_value *value = any_name != (i >= ATTEMPTS)
                                ? g->function->names.items[below(g, g->function->names.count)]
                                : g->at.variables[below(g, VARIABLES)];
        if (value && value->id && value->op.type == type && is_available(g, value))
            return value;
    }
    return generate_constant(g, type);
}

host_value *generate_operand(generator *g, const range_type *type)
{
    return chance(g, 65) ? generate_name(g, type) : generate_constant(g, type);
}

static overflow_rule rule_for(generator *g, const range_type *type, opcode code)
{
    if (type->kind == TYPE_FLOAT)
        return OVERFLOW_WRAPS;
    if (can_overflow(code) && chance(g, 8))
        return below(g, OVERFLOW_REPORTS + 1);
    return type->is_signed || type->kind == TYPE_POINTER ? g->rule : OVERFLOW_WRAPS;
}

static host_value *operate(generator *g, const range_type *type, opcode code, host_value *a,
                           host_value *b)
{
    operation op = {type, code, rule_for(g, type, code)};
    return host_operate(flow_block(&g->at), op, a, b, NULL);
}

host_value *generate_convert(generator *g, host_value *value, const range_type *type)
{
    if (value->op.type == type)
        return value;
    if (irange_is_constant(value->known ? value->known : value->op.type->varying) && !value->id &&
        type->kind != TYPE_FLOAT)
        return host_constant(type, value->number);
    return operate(g, type, OP_CONVERT, value, NULL);
}

host_value *generate_binary(generator *g, host_value *a, opcode code, host_value *b)
{
    const range_type *type = a->op.type;
    if (type->kind == TYPE_POINTER) {
        const range_type *offset = integer_like(type, false);
        b = generate_convert(g, b, offset);
        if (code == OP_SUB)
            b = b->id ? operate(g, offset, OP_NEGATE, b, NULL) : host_constant(offset, -b->number);
        return operate(g, type, OP_POINTER_PLUS, a, b);
    }
    if (type->kind == TYPE_FLOAT || chance(g, 88))
        return operate(g, type, code, a, b);
    const range_type *through = chance(g, 60) ? g->other : integer_like(type, !type->is_signed);
    a = generate_convert(g, a, through);
    b = generate_convert(g, b, through);
    return generate_convert(g, operate(g, through, code, a, b), type);
}

static host_value *subexpression(generator *g, const range_type *type, unsigned depth)
{
    return depth && chance(g, 35) ? generate_expression(g, type, depth - 1)
                                  : generate_name(g, type);
}

/* Mostly one for which the operation is defined. */
static host_value *right_operand(generator *g, opcode code, const range_type *type, unsigned depth)
{
    if (code == OP_SHL || code == OP_SHR)
        return chance(g, 90)
                   ? host_constant(type, below(g, type->precision < 4 ? type->precision : 4))
                   : generate_name(g, type);
    bool divides = code >= OP_DIV && code <= OP_ROUND_MOD;
    if ((divides || code == OP_MUL) && chance(g, 65))
        return generate_step(g, type, 6);
    return chance(g, 45) && !divides ? generate_constant(g, type) : subexpression(g, type, depth);
}

static host_value *truth_value(generator *g, const range_type *type, unsigned depth);

/* Any integer operator, on any types that it takes. */
static host_value *unusual_operation(generator *g, const range_type *type)
{
    opcode code = below(g, INTEGER_OPCODE_COUNT);
    if (code == OP_POINTER_PLUS || code == OP_POINTER_DIFF || code == OP_BSWAP)
        code = OP_ADD;
    const range_type *other = ONE_OF(g, const range_type *, g->main, g->other);
    signature s = signature_of(code, rule_for(g, type, code), type, other, g->main);
    host_value *operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < s.arity; i++)
        operands[i] = i ? right_operand(g, code, s.types[i], 0) : generate_name(g, s.types[i]);
    host_value *name =
        host_operate(flow_block(&g->at), s.op, operands[0], operands[1], operands[2]);
    return generate_convert(g, name, type);
}

static host_value *from_other_type(generator *g, const range_type *type, unsigned depth)
{
    const range_type *source = type == g->main ? g->other : g->main;
    if (g->extra && chance(g, 40))
        source = g->extra;
    host_value *value = subexpression(g, source, depth);
    if (source->kind == TYPE_POINTER && chance(g, 70))
        value = operate(g, integer_like(source, true), OP_POINTER_DIFF, value,
                        generate_name(g, source));
    return generate_convert(g, value, type);
}

static host_value *selection(generator *g, const range_type *type)
{
    host_value *test = truth_value(g, type_boolean(type->pool), 0);
    host_value *a = generate_operand(g, type), *b = generate_operand(g, type);
    return host_operate(flow_block(&g->at), (operation){.type = type, .code = OP_SELECT}, test, a,
                        b);
}

static host_value *real_expression(generator *g, const range_type *type, unsigned depth)
{
    if (chance(g, 15))
        return generate_convert(g, generate_name(g, g->main), type);
    if (chance(g, 8)) {
        const range_type *other = real_type(type->pool, type->format.digits != DBL_MANT_DIG);
        return generate_convert(g, generate_convert(g, generate_name(g, type), other), type);
    }
    opcode code = ONE_OF(g, opcode, OP_ADD, OP_ADD, OP_SUB, OP_SUB, OP_MUL, OP_MUL, OP_DIV,
                         OP_NEGATE, OP_ABS, OP_SQUARE, OP_SQRT, OP_MIN, OP_MAX, OP_FMIN, OP_FMAX,
                         OP_FLOOR, OP_CEIL, OP_TRUNC, OP_ROUND, OP_COPYSIGN);
    host_value *a = subexpression(g, type, depth);
    return operate(g, type, code, a, generate_operand(g, type));
}

host_value *generate_expression(generator *g, const range_type *type, unsigned depth)
{
    unsigned kind = below(g, 100);
    if (kind < 3)
        return selection(g, type);
    if (type->kind == TYPE_FLOAT)
        return real_expression(g, type, depth);
    if (type->kind == TYPE_POINTER) {
        host_value *base = subexpression(g, type, depth);
        host_value *offset = generate_operand(g, g->main);
        return generate_binary(g, base, chance(g, 75) ? OP_ADD : OP_SUB, offset);
    }
    if (kind < 15 || (type != g->main && kind < 50))
        return from_other_type(g, type, depth);
    if (kind < 18)
        return truth_value(g, type, 0);
    if (kind >= 90 && !g->is_linear)
        return unusual_operation(g, type);
    host_value *a = subexpression(g, type, depth);
    if (kind < 23)
        return operate(g, type,
                       ONE_OF(g, opcode, OP_NEGATE, OP_NOT, type->is_signed ? OP_ABS : OP_NOT), a,
                       NULL);
    opcode code = ONE_OF(g, opcode, OP_ADD, OP_ADD, OP_SUB);
    if (chance(g, g->is_linear ? 20 : 55))
        code = ONE_OF(g, opcode, OP_MUL, OP_MUL, OP_DIV, OP_DIV, OP_MOD, OP_MOD, OP_MIN, OP_MAX,
                      OP_AND, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR);
    host_value *b = right_operand(g, code, type, depth);
    bool swaps = (code == OP_SUB || code == OP_ADD || code == OP_MUL) && chance(g, 15);
    return generate_binary(g, swaps ? b : a, code, swaps ? a : b);
}

opcode generate_order(generator *g, const range_type *type)
{
    if (type->kind == TYPE_FLOAT && chance(g, 30))
        return OP_UNLT + below(g, OP_UNORDERED - OP_UNLT + 1);
    return ONE_OF(g, opcode, OP_LT, OP_LT, OP_LE, OP_LE, OP_GT, OP_GE, OP_EQ, OP_NE);
}

static host_value *nudged(generator *g, host_value *value)
{
    const range_type *type = value->op.type;
    if (!value->id && type->kind == TYPE_INTEGER)
        return host_constant(type, num_add(type_arena(type), value->number, (num)below(g, 3) - 1));
    host_value *step = generate_step(g, type->kind == TYPE_POINTER ? g->main : type, 3);
    return generate_binary(g, value, chance(g, 50) ? OP_ADD : OP_SUB, step);
}

/* An earlier test again, a variant of it, or a link in a chain with it. */
static comparison correlated(generator *g, comparison test)
{
    const range_type *type = test.a->op.type;
    unsigned kind = below(g, 10);
    if (kind < 3)
        return test;
    if (kind < 5)
        test.a = nudged(g, test.a);
    else if (kind < 6)
        test.b = nudged(g, test.b);
    else if (kind < 9)
        test = (comparison){test.b->id ? test.b : test.a, test.code, generate_name(g, type)};
    if (chance(g, 50))
        test.code = generate_order(g, type);
    return test;
}

static comparison simple_condition(generator *g)
{
    if (g->tests.count && chance(g, 40)) {
        comparison earlier = g->tests.items[below(g, g->tests.count)];
        if (is_available(g, earlier.a) && is_available(g, earlier.b))
            return correlated(g, earlier);
    }
    const range_type *type = g->extra && chance(g, 45) ? g->extra
                             : chance(g, 85)           ? g->main
                                                       : g->other;
    comparison test = {.a = subexpression(g, type, 2)};
    test.code = generate_order(g, type);
    test.b =
        chance(g, g->is_linear ? 20 : 50) ? generate_constant(g, type) : subexpression(g, type, 1);
    if (test.a == test.b && chance(g, 90))
        test.b = generate_constant(g, type);
    VECTOR_PUSH(host_arena(g->function), g->tests, test);
    return test;
}

static host_value *overflow_flag(generator *g, const range_type *type)
{
    operation op = {.type = type, .code = OP_ADD_OVERFLOWS + below(g, 3)};
    host_value *a = generate_name(g, g->main), *b = generate_operand(g, g->main);
    host_value *target = host_constant(chance(g, 70) ? g->main : g->other, 0);
    return host_operate(flow_block(&g->at), op, a, b, target);
}

static host_value *truth_value(generator *g, const range_type *type, unsigned depth)
{
    if (!depth || chance(g, 25)) {
        if (chance(g, 6))
            return overflow_flag(g, type);
        comparison test = simple_condition(g);
        return operate(g, type, test.code, test.a, test.b);
    }
    if (chance(g, 15))
        return generate_convert(g, truth_value(g, g->flag, depth - 1), type);
    opcode code = ONE_OF(g, opcode, OP_AND, OP_AND, OP_AND, OP_OR, OP_OR, OP_OR, OP_XOR, OP_NOT);
    host_value *a = truth_value(g, type, depth - 1);
    if (code == OP_NOT)
        return operate(g, type, code, a, NULL);
    return operate(g, type, code, a,
                   chance(g, 15) ? generate_name(g, type) : truth_value(g, type, 0));
}

comparison generate_condition(generator *g)
{
    unsigned kind = below(g, 100);
    if (kind < 72)
        return simple_condition(g);
    host_value *flag = g->at.variables[FLAG_VARIABLE];
    if (kind < 90 || !flag->id)
        flag = truth_value(g, chance(g, 75) ? type_boolean(&g->function->pool) : g->flag, 2);
    opcode code = chance(g, 65) ? OP_NE : OP_EQ;
    return (comparison){flag, code, host_constant(flag->op.type, chance(g, 15))};
}
