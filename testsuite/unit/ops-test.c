/* Every integer operator at small widths, against a table of all its results.  A family of cases is
   run in full where it is within the budget, and is sampled otherwise. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/evaluate.h"
#include "testsuite/unit/integer-samples.h"
#include "testsuite/unit/signatures.h"

/* How close to the true set an answer has to be. */
typedef enum { SOUND, HULL, EXACT } tightness;

/* What an operator promises when its operands and its result are single intervals.  On constants
   every fold is exact as well, and that is all for an operator without a row. */
typedef struct promise {
    tightness fold;
    /* Solving for the first operand beside constants, and solving for any beside anything. */
    tightness solve_beside_constants, solve;
    /* The promise does not hold where an exact result is outside the type. */
    bool only_without_overflow;
} promise;

static const promise promises[INTEGER_OPCODE_COUNT] = {
    [OP_CONVERT] = {EXACT, HULL, HULL, false},
    [OP_NEGATE] = {EXACT, EXACT, EXACT, false},
    [OP_ABS] = {EXACT, EXACT, EXACT, false},
    [OP_ABSU] = {EXACT, EXACT, EXACT, false},
    [OP_NOT] = {EXACT, EXACT, EXACT, false},
    [OP_ADD] = {EXACT, HULL, HULL, false},
    [OP_SUB] = {EXACT, HULL, HULL, false},
    [OP_MUL] = {HULL, EXACT, SOUND, true},
    [OP_SQUARE] = {HULL, EXACT, EXACT, true},
    [OP_ADD_OVERFLOWS] = {EXACT, EXACT, EXACT, false},
    [OP_SUB_OVERFLOWS] = {EXACT, EXACT, EXACT, false},
    [OP_MUL_OVERFLOWS] = {SOUND, EXACT, SOUND, false},
    [OP_DIV] = {HULL, EXACT, SOUND, true},
    [OP_FLOOR_DIV] = {HULL, EXACT, SOUND, true},
    [OP_CEIL_DIV] = {HULL, EXACT, SOUND, true},
    [OP_ROUND_DIV] = {HULL, EXACT, SOUND, true},
    [OP_MOD] = {SOUND, HULL, SOUND, false},
    [OP_SHL] = {HULL, EXACT, SOUND, true},
    [OP_SHR] = {HULL, EXACT, SOUND, false},
    [OP_AND] = {HULL, SOUND, SOUND, false},
    [OP_OR] = {HULL, SOUND, SOUND, false},
    [OP_XOR] = {HULL, SOUND, SOUND, false},
    [OP_MIN] = {EXACT, EXACT, EXACT, false},
    [OP_MAX] = {EXACT, EXACT, EXACT, false},
    [OP_LT] = {EXACT, EXACT, EXACT, false},
    [OP_LE] = {EXACT, EXACT, EXACT, false},
    [OP_GT] = {EXACT, EXACT, EXACT, false},
    [OP_GE] = {EXACT, EXACT, EXACT, false},
    [OP_EQ] = {EXACT, EXACT, EXACT, false},
    [OP_NE] = {EXACT, EXACT, EXACT, false},
    [OP_SELECT] = {EXACT, EXACT, EXACT, false},
    [OP_POINTER_DIFF] = {EXACT, EXACT, EXACT, false},
    [OP_CLZ] = {EXACT, EXACT, EXACT, false},
    [OP_CTZ] = {HULL, SOUND, SOUND, true},
    [OP_LOG2] = {EXACT, EXACT, EXACT, false},
    [OP_FFS] = {HULL, SOUND, SOUND, true},
    [OP_CLRSB] = {EXACT, EXACT, EXACT, false},
    [OP_POPCOUNT] = {HULL, SOUND, SOUND, true},
};

/* The usual budget covers all pairs of intervals at three bits; 15 times that, at four. */
enum { VALUES = 1 << SET_PRECISION, CASES_PER_SCALE = 1300, ALL_TWO_BIT_CASES = 15 * 15 * 15 };

typedef enum { SUBSETS, INTERVALS, SAMPLES } family;

/* What an operation makes of some values. */
typedef struct outcome {
    /* Empty if it is undefined. */
    value_set result;
    bool overflows;
} outcome;

typedef struct subject {
    signature s;
    uint64_t seed;
    /* The number of values of each operand; 1 where there is none. */
    unsigned sizes[MAX_ARITY];
    /* Only a selection looks at its third operand. */
    unsigned depth;
    outcome *outcomes;
} subject;

/* The truth about one case. */
typedef struct survey {
    value_set results, solutions[MAX_ARITY];
    bool overflows;
} survey;

static void tabulate(subject *t)
{
    for (unsigned i = 0; i < MAX_ARITY; i++)
        t->sizes[i] = i < t->s.arity ? 1U << t->s.types[i]->precision : 1;
    t->depth = t->s.op.code == OP_SELECT ? t->sizes[2] : 1;
    unsigned count = t->sizes[0] * t->sizes[1] * t->depth;
    t->outcomes = ARENA_NEW(type_arena(t->s.op.type), outcome, count);
    for (unsigned i = 0; i < count; i++) {
        num values[MAX_ARITY] = {t->s.types[0]->min + i / t->depth / t->sizes[1],
                                 t->s.types[1]->min + i / t->depth % t->sizes[1],
                                 t->s.types[2]->min + i % t->depth};
        num result;
        if (evaluate(&t->s.op, t->s.types, values, &result))
            t->outcomes[i].result = (value_set)1 << (int)(result - t->s.op.type->min);
        t->outcomes[i].overflows = evaluate_overflows(&t->s.op, t->s.types, values);
    }
}

static survey survey_of(const subject *t, const value_set *sets, value_set wanted)
{
    survey truth = {0};
    bool selects = t->s.op.code == OP_SELECT;
    for (value_set as = sets[0]; as; as &= as - 1)
        for (value_set bs = sets[1]; bs; bs &= bs - 1)
            for (value_set cs = selects ? sets[2] : 1; cs; cs &= cs - 1) {
                unsigned row = __builtin_ctzll(as) * t->sizes[1] + __builtin_ctzll(bs);
                outcome one = t->outcomes[row * t->depth + __builtin_ctzll(cs)];
                truth.results |= one.result;
                truth.overflows |= one.overflows;
                if (one.result & wanted) {
                    truth.solutions[0] |= as & -as;
                    truth.solutions[1] |= bs & -bs;
                    truth.solutions[2] |= selects ? cs & -cs : sets[2];
                }
            }
    return truth;
}

static bool is_as_tight(tightness level, value_set answer, value_set truth)
{
    return level == SOUND || (answer & ~(level == HULL ? set_hull(truth) : truth)) == 0;
}

/* A shift by no valid count gives any value, and constant pointers that come to null give null. */
static bool gives_values_anyway(const subject *t, const survey *truth)
{
    opcode code = t->s.op.code;
    return !truth->results && (code == OP_SHL || code == OP_SHR || code == OP_POINTER_PLUS);
}

static promise promise_for(const subject *t, const survey *truth, const range *ranges)
{
    promise made = promises[t->s.op.code];
    bool counts_may_wrap = t->s.op.code >= OP_CLZ && t->s.op.type->max < t->s.types[0]->precision;
    bool holds = !(made.only_without_overflow && (truth->overflows || counts_may_wrap));
    for (unsigned i = 0; i <= t->s.arity; i++)
        holds &= ranges[i]->count == 1 && !ranges[i]->has_bits;
    return holds && !gives_values_anyway(t, truth) ? made : (promise){0};
}

static bool are_constant(const range *operands, unsigned from, unsigned count)
{
    for (unsigned i = from; i < count; i++)
        if (!irange_is_constant(operands[i]))
            return false;
    return true;
}

static void check_fold(const subject *t, const range *ranges, const survey *truth)
{
    range answer = op_fold(&t->s.op, ranges);
    value_set values = set_of_range(answer);
    tightness level = promise_for(t, truth, ranges).fold;
    if (are_constant(ranges, 0, t->s.arity) && !gives_values_anyway(t, truth))
        level = EXACT;
    const char *fault = answer->type != t->s.op.type || !is_in_normal_form(answer) ? "malformed"
                        : truth->results & ~values                                 ? "unsound"
                        : !is_as_tight(level, values, truth->results)              ? "loose"
                                                                                   : NULL;
    CHECK(!fault, "%s: %s gives %s for %s", fault, signature_text(&t->s, ranges),
          irange_text(answer), irange_text(range_of_set(answer->type, truth->results)));
    CHECK(!truth->overflows || op_may_overflow(&t->s.op, ranges), "missed overflow: %s",
          signature_text(&t->s, ranges));
}

static void check_solve(const subject *t, unsigned which, const range *ranges, const survey *truth)
{
    range result = ranges[t->s.arity], answer = op_solve(&t->s.op, which, result, ranges);
    value_set values = set_of_range(answer), solutions = truth->solutions[which];
    promise made = promise_for(t, truth, ranges);
    tightness level = made.solve;
    if (which == 0 && are_constant(ranges, 1, t->s.arity))
        level = made.solve_beside_constants;
    if (which == 2 && t->s.op.code != OP_SELECT)
        level = SOUND;
    const char *fault = answer->type != t->s.types[which] || !is_in_normal_form(answer)
                            ? "malformed"
                        : solutions & ~values                    ? "unsound"
                        : values & ~set_of_range(ranges[which])  ? "larger than the operand"
                        : !is_as_tight(level, values, solutions) ? "loose"
                                                                 : NULL;
    CHECK(!fault, "%s: operand %u of %s = %s is %s for %s", fault, which,
          signature_text(&t->s, ranges), irange_text(result), irange_text(answer),
          irange_text(range_of_set(answer->type, solutions)));
}

static uint64_t family_size(family kind, const range_type *type)
{
    uint64_t values = UINT64_C(1) << type->precision;
    return kind == SUBSETS ? (UINT64_C(1) << values) - 1 : values * (values + 1) / 2;
}

static range family_member(family kind, const range_type *type, uint64_t index)
{
    if (kind == SUBSETS)
        return range_of_set(type, index + 1);
    unsigned high = 0;
    while (index > high)
        index -= ++high;
    return irange_between(type, type->min + index, type->min + high);
}

/* The operands, and after them the result.  INDEX counts through the family, if it is run in full.
 */
static void choose_ranges(subject *t, family kind, unsigned counted, uint64_t index, range *ranges)
{
    for (unsigned i = 0; i <= t->s.arity; i++) {
        const range_type *type = i < t->s.arity ? t->s.types[i] : t->s.op.type;
        if (kind == SAMPLES) {
            ranges[i] = sample_range(&t->seed, type);
        } else if (i < counted) {
            ranges[i] = family_member(kind, type, index % family_size(kind, type));
            index /= family_size(kind, type);
        } else if (random_below(&t->seed, 4) == 0) {
            ranges[i] = irange_constant(type, random_below(&t->seed, VALUES));
        } else {
            ranges[i] = family_member(kind, type, random_next(&t->seed) % family_size(kind, type));
        }
    }
}

/* Counts through as many of the operands and the result as BUDGET allows, and samples the rest. */
static void run_family(subject *t, family kind, uint64_t budget)
{
    uint64_t cases = 1;
    unsigned counted = 0;
    for (; kind != SAMPLES && counted <= t->s.arity; counted++) {
        uint64_t size =
            family_size(kind, counted < t->s.arity ? t->s.types[counted] : t->s.op.type);
        if (cases * size > budget)
            break;
        cases *= size;
    }
    if (counted <= t->s.arity)
        cases *= budget / cases;
    for (uint64_t index = 0; index < cases && !check_has_failed(); index++) {
        range ranges[MAX_ARITY + 1];
        value_set sets[MAX_ARITY] = {1, 1, 1};
        choose_ranges(t, kind, counted, index, ranges);
        for (unsigned i = 0; i < t->s.arity; i++)
            sets[i] = set_of_range(ranges[i]);
        survey truth = survey_of(t, sets, set_of_range(ranges[t->s.arity]));
        check_fold(t, ranges, &truth);
        for (unsigned which = 0; which < t->s.arity; which++)
            check_solve(t, which, ranges, &truth);
    }
}

static bool depends_on_rule(opcode code)
{
    return (code >= OP_NEGATE && code <= OP_SQUARE) || (code >= OP_DIV && code <= OP_SHL) ||
           code == OP_POINTER_PLUS || code == OP_POINTER_DIFF;
}

static void run_signature(signature s, unsigned widest, uint64_t seed)
{
    subject t = {.s = s, .seed = seed};
    uint64_t budget = (uint64_t)CASES_PER_SCALE * check_scale();
    tabulate(&t);
    if (widest <= 2)
        run_family(&t, SUBSETS, ALL_TWO_BIT_CASES);
    else
        run_family(&t, INTERVALS, budget);
    if (widest == 3 || widest == 4)
        run_family(&t, SUBSETS, budget);
    if (widest > 3)
        run_family(&t, SAMPLES, budget);
}

static void run_on_one_type(opcode code, unsigned precision, bool is_signed, overflow_rule rule)
{
    range_pool pool = {0};
    const range_type *type = type_integer(&pool, precision, is_signed);
    run_signature(signature_of(code, rule, type, type, type), precision, code + precision);
    arena_release(&pool.memory);
}

static void run_on_mixed_types(opcode code, uint64_t *seed)
{
    range_pool pool = {0};
    const range_type *types[3];
    for (unsigned i = 0; i < 3; i++)
        types[i] = type_integer(&pool, 1 + random_below(seed, code == OP_SELECT ? 4 : 5),
                                random_below(seed, 2));
    signature s = signature_of(code, random_below(seed, 4), types[0], types[1], types[2]);
    run_signature(s, SET_PRECISION, *seed);
    arena_release(&pool.memory);
}

static void is_sound_and_as_tight_as_promised(opcode code)
{
    unsigned widest = code == OP_SELECT ? 4 : 5;
    for (unsigned precision = 1; precision <= widest; precision++)
        for (unsigned sign = 0; sign < 2; sign++) {
            /* The checked rules differ from the other two only in what may be removed. */
            unsigned rules = precision == 1 ? 4 : depends_on_rule(code) ? 2 : 1;
            for (unsigned rule = 0; rule < rules; rule++)
                run_on_one_type(code, precision, sign, rule);
        }
    uint64_t seed = code;
    for (unsigned i = 0; i < (code <= OP_MUL_OVERFLOWS ? 24 : 6); i++)
        run_on_mixed_types(code, &seed);
}

int main(void)
{
    /* A byte swap needs whole bytes; see wide-ops-test.c. */
    for (opcode code = 0; code < OP_BSWAP; code++) {
        check_begin(op_name(code));
        is_sound_and_as_tight_as_promised(code);
        check_end();
    }
    return check_summary();
}
