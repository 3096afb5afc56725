/* Every integer operator at the widths of real types and past them, against GMP. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/evaluate.h"
#include "testsuite/unit/integer-samples.h"
#include "testsuite/unit/signatures.h"

enum { CASES_PER_WIDTH = 120, MEMBERS_PER_CASE = 3, WIDEST_BIT_INT = 65535 };

/* Numbers stop being small between 124 and 125 bits. */
static const unsigned widths[] = {8, 16, 32, 63, 64, 65, 124, 125, 128, 129, 392};
enum { WIDTH_COUNT = sizeof widths / sizeof *widths };

static void check_constants_fold_exactly(const signature *s, const num *values, num result)
{
    range constants[MAX_ARITY];
    for (unsigned i = 0; i < s->arity; i++)
        constants[i] = irange_constant(s->types[i], values[i]);
    range folded = op_fold(&s->op, constants);
    CHECK(irange_is_constant(folded) && num_eq(irange_low(folded), result), "%s gives %s",
          signature_text(s, constants), irange_text(folded));
}

static void check_solutions(uint64_t *seed, const signature *s, const range *operands,
                            const num *values, num result)
{
    range wanted = irange_constant(s->op.type, result);
    if (random_below(seed, 3)) {
        range around = sample_range(seed, s->op.type);
        wanted = range_union(wanted, random_below(seed, 4) ? around : irange_invert(around));
    }
    for (unsigned i = 0; i < s->arity; i++) {
        range solved = op_solve(&s->op, i, wanted, operands);
        CHECK(is_in_normal_form(solved) && range_within(solved, operands[i]) &&
                  irange_contains(solved, values[i]),
              "operand %u of %s = %s is %s, but can be %s", i, signature_text(s, operands),
              irange_text(wanted), irange_text(solved),
              irange_text(irange_constant(s->types[i], values[i])));
    }
}

static void check_case(uint64_t *seed, const signature *s)
{
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < s->arity; i++)
        operands[i] = sample_range(seed, s->types[i]);
    range folded = op_fold(&s->op, operands);
    CHECK(folded->type == s->op.type && is_in_normal_form(folded), "%s gives the malformed %s",
          signature_text(s, operands), irange_text(folded));

    for (unsigned round = 0; round < MEMBERS_PER_CASE; round++) {
        num values[MAX_ARITY], result;
        for (unsigned i = 0; i < s->arity; i++)
            values[i] = sample_member(seed, operands[i]);
        CHECK(op_may_overflow(&s->op, operands) || !evaluate_overflows(&s->op, s->types, values),
              "missed overflow: %s", signature_text(s, operands));
        if (!evaluate(&s->op, s->types, values, &result))
            continue;
        CHECK(irange_contains(folded, result), "%s gives %s, but can be %s",
              signature_text(s, operands), irange_text(folded),
              irange_text(irange_constant(s->op.type, result)));
        check_constants_fold_exactly(s, values, result);
        check_solutions(seed, s, operands, values, result);
    }
}

static void check_width(uint64_t *seed, opcode code, unsigned precision, unsigned cases)
{
    for (unsigned n = 0; n < cases && !check_has_failed(); n++) {
        range_pool pool = {0};
        const range_type *types[3];
        types[0] = types[1] = types[2] = type_integer(&pool, precision, random_below(seed, 2));
        for (unsigned i = 1; i < 3 && (n % 2 || code == OP_CONVERT); i++)
            types[i] =
                type_integer(&pool, widths[random_below(seed, WIDTH_COUNT)], random_below(seed, 2));
        signature s = signature_of(code, random_below(seed, 4), types[0], types[1], types[2]);
        check_case(seed, &s);
        arena_release(&pool.memory);
    }
}

static void agrees_with_gmp(opcode code)
{
    uint64_t seed = code;
    for (unsigned i = 0; i < WIDTH_COUNT; i++)
        check_width(&seed, code, widths[i], CASES_PER_WIDTH * check_scale());
    check_width(&seed, code, WIDEST_BIT_INT, check_scale());
}

int main(void)
{
    for (unsigned code = 0; code < INTEGER_OPCODE_COUNT; code++) {
        check_begin(op_name(code));
        agrees_with_gmp(code);
        check_end();
    }
    return check_summary();
}
