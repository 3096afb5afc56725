/* Each operator from floating point to floating point, forwards and backwards. */
#include "testsuite/unit/check.h"
#include "testsuite/unit/float-oracle.h"

#include <fenv.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const opcode CODES[] = {OP_CONVERT, OP_NEGATE, OP_ABS,      OP_SQUARE, OP_SQRT,  OP_SIN,
                               OP_COS,     OP_FLOOR,  OP_CEIL,     OP_TRUNC,  OP_ROUND, OP_RINT,
                               OP_ADD,     OP_SUB,    OP_MUL,      OP_DIV,    OP_MIN,   OP_MAX,
                               OP_FMIN,    OP_FMAX,   OP_COPYSIGN, OP_FMA};

static const int HOST_MODES[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

/* An operation on ranges.  Operands past its arity are set too. */
typedef struct problem {
    operation op;
    range operands[MAX_ARITY];
} problem;

#define CHECK_PROBLEM(condition, p, what, ...)                                                     \
    CHECK(condition, "%s(%s, %s, %s), %d digits%s%s: " what, op_name((p)->op.code),                \
          frange_text((p)->operands[0]), frange_text((p)->operands[1]),                            \
          frange_text((p)->operands[2]), (p)->op.type->format.digits,                              \
          (p)->op.type->format.dynamic_rounding ? ", dynamic" : "",                                \
          (p)->op.type->format.excess_precision ? ", excess" : "", __VA_ARGS__)

static range fold(const problem *p)
{
    return frange_fold(&p->op, p->operands);
}

static range solve(const problem *p, unsigned which, range result)
{
    return frange_solve(&p->op, which, result, p->operands);
}

static bool same(range a, range b)
{
    return frange_within(a, b) && frange_within(b, a);
}

static bool meet(range a, range b)
{
    return !range_is_empty(frange_intersect(a, b));
}

enum { WAYS = 4 };

/* One of the WAYS outcomes that bound all others: rounded down or up, with either open choice. */
static range outcome(const range_type *type, opcode code, const real *values, unsigned choice)
{
    mpfr_rnd_t direction = choice & 1 ? MPFR_RNDU : MPFR_RNDD;
    behaviour way = {direction, direction, choice & 2};
    return real_range(type, oracle_apply(code, values, way, oracle_grid(type->format)));
}

static void check_fold_is_tight(const problem *p, range folded, range exact)
{
    opcode code = p->op.code;
    bool arithmetic = code == OP_ADD || code == OP_SUB || code == OP_MUL || code == OP_DIV;
    if (arithmetic && (range_is_varying(p->operands[0]) || range_is_varying(p->operands[1])))
        return;
    if (code == OP_SIN || code == OP_COS)
        exact = frange_union(exact, frange_between(p->op.type, -INFINITY, INFINITY, false));
    CHECK_PROBLEM(frange_within(folded, exact), p, "%s is looser than %s", frange_text(folded),
                  frange_text(exact));
}

static bool can_yield(problem p, unsigned which, range operand, range result)
{
    p.operands[which] = operand;
    return meet(fold(&p), result);
}

static double beyond(double value, const range_type *type, bool up)
{
    return (double)oracle_next(value == 0 ? (up ? 0.0 : -0.0) : value, type->format, up);
}

/* Each end of a solution must be able to give the result.  A term of a sum may be one step off,
   as it may be a fused product, and so may a tie of rint, or one of round that no double holds. */
static void check_solution_is_tight(const problem *p, unsigned which, range result, range solved)
{
    const range_type *type = solved->type;
    opcode code = p->op.code;
    bool tight = !solved->maybe_nan || can_yield(*p, which, real_range(type, NAN), result);
    bool has_ends = solved->count && code != OP_SIN && code != OP_COS;
    for (int high = 0; high < 2 && has_ends; high++) {
        double end = high ? solved->real.high : solved->real.low;
        bool slack = code == OP_ADD || code == OP_SUB || code == OP_RINT ||
                     (code == OP_ROUND && fabs(end) >= 0x1p52);
        range near = frange_between(type, slack ? beyond(end, type, false) : end,
                                    slack ? beyond(end, type, true) : end, false);
        tight &= can_yield(*p, which, near, result);
    }
    CHECK_PROBLEM(tight, p, "operand %u of %s is loose: %s", which, frange_text(result),
                  frange_text(solved));
}

/* Every value and every range of a small format. */
typedef struct universe {
    range_pool pool;
    const range_type *type;
    unsigned value_count, range_count;
    real values[MAX_FORMAT_VALUES];
    range ranges[MAX_FORMAT_RANGES];
} universe;

/* WHICH is the operand that takes each range, while the other one stays OTHER.  YIELDS has the
   outcomes for each of its values; they need not be contiguous, so each is a set of indices. */
static void check_every_range(universe *u, opcode code, unsigned which, range other,
                              const uint64_t *yields, const uint64_t *members)
{
    problem p = {{u->type, code, OVERFLOW_WRAPS}, {other, other, other}};
    /* The first range is the NaN alone. */
    uint64_t nan = members[0];
    for (unsigned i = 0; i < u->range_count && !check_has_failed(); i++) {
        uint64_t image = 0, preimage = 0;
        for (unsigned v = 0; v < u->value_count; v++) {
            image |= members[i] >> v & 1 ? yields[v] : 0;
            preimage |= (uint64_t)((yields[v] & members[i]) != 0) << v;
        }
        uint64_t sets[2] = {image, preimage};
        range hulls[2];
        for (int k = 0; k < 2; k++) {
            uint64_t numbers = sets[k] & ~nan;
            double low = numbers ? (double)u->values[__builtin_ctzll(numbers)] : 1;
            double high = numbers ? (double)u->values[63 - __builtin_clzll(numbers)] : 0;
            hulls[k] = frange_between(u->type, low, high, sets[k] & nan);
        }
        if (which == 0) {
            p.operands[0] = u->ranges[i];
            range folded = fold(&p);
            CHECK_PROBLEM(frange_within(hulls[0], folded), &p, "%s misses some of %s",
                          frange_text(folded), frange_text(hulls[0]));
            check_fold_is_tight(&p, folded, hulls[0]);
        }
        p.operands[which] = u->type->varying;
        range solved = solve(&p, which, u->ranges[i]);
        CHECK_PROBLEM(frange_within(hulls[1], solved), &p, "operand %u of %s: %s misses some of %s",
                      which, frange_text(u->ranges[i]), frange_text(solved), frange_text(hulls[1]));
        check_solution_is_tight(&p, which, u->ranges[i], solved);
    }
}

static uint64_t members_of(const universe *u, range r)
{
    uint64_t members = 0;
    for (unsigned v = 0; v < u->value_count; v++)
        members |= (uint64_t)real_in(u->values[v], r) << v;
    return members;
}

static uint64_t outcome_members(const universe *u, opcode code, real a, real b)
{
    uint64_t members = 0;
    for (unsigned choice = 0; choice < WAYS; choice++)
        members |= members_of(u, outcome(u->type, code, (real[]){a, b}, choice));
    return members;
}

static void check_exhaustively(opcode code, float_format format)
{
    static universe u;
    static uint64_t members[MAX_FORMAT_RANGES], table[MAX_FORMAT_VALUES][MAX_FORMAT_VALUES];
    u.pool = (range_pool){0};
    u.type = type_float(&u.pool, format);
    u.value_count = all_reals(format, u.values);
    u.range_count = all_franges(u.type, u.ranges);
    unsigned arity = op_arity(code);
    for (unsigned i = 0; i < u.range_count; i++)
        members[i] = members_of(&u, u.ranges[i]);
    for (unsigned a = 0; a < u.value_count; a++)
        for (unsigned b = 0; b < u.value_count; b++)
            table[a][b] = arity == 1 && b > 0 ? table[a][0]
                                              : outcome_members(&u, code, u.values[a], u.values[b]);

    for (unsigned other = 0; other < (arity == 1 ? 1 : u.range_count); other++)
        for (unsigned which = 0; which < arity; which++) {
            uint64_t yields[MAX_FORMAT_VALUES] = {0};
            for (unsigned v = 0; v < u.value_count; v++)
                for (unsigned w = 0; w < u.value_count; w++)
                    if (members[other] >> w & 1)
                        yields[v] |= which == 0 ? table[v][w] : table[w][v];
            check_every_range(&u, code, which, u.ranges[other], yields, members);
        }
    arena_release(&u.pool.memory);
}

static void every_range_of_a_small_format_is_sound_and_tight(void)
{
    for (unsigned i = 0; i < COUNT(CODES); i++) {
        opcode code = CODES[i];
        if (code == OP_SIN || code == OP_COS || code == OP_FMA)
            continue;
        float_format format = op_arity(code) == 1 ? FORMAT_SMALL : FORMAT_TINY;
        check_exhaustively(code, format);
        format.dynamic_rounding = true;
        if (code == OP_ADD || code == OP_SUB || code == OP_RINT)
            check_exhaustively(code, format);
    }
}

static float_format random_format(uint64_t *seed)
{
    const float_format formats[] = {FORMAT_SMALL,  FORMAT_HALF,   FORMAT_BFLOAT, FORMAT_FLOAT,
                                    FORMAT_DOUBLE, FORMAT_DOUBLE, FORMAT_WIDE};
    float_format format = formats[random_below(seed, COUNT(formats))];
    format.dynamic_rounding = random_below(seed, 2);
    return format;
}

/* A value as its uses see it: with excess precision, some see it rounded and some do not. */
typedef struct held {
    real views[2];
} held;

static held hold(real value, float_format format, mpfr_rnd_t mode)
{
    return (held){{value, oracle_round(value, format, mode)}};
}

static float_format register_format(float_format format)
{
    return format.excess_precision ? FORMAT_WIDE : format;
}

static held random_held(uint64_t *seed, float_format format)
{
    real value = random_real(seed, format);
    if (format.excess_precision && random_below(seed, 2))
        value = random_below(seed, 2) ? random_real(seed, FORMAT_WIDE)
                                      : oracle_next(value, FORMAT_WIDE, random_below(seed, 2));
    return hold(value, format, random_mode(seed));
}

static bool held_in(held value, range r)
{
    return real_in(value.views[0], r) && real_in(value.views[1], r);
}

static void check_execution(uint64_t *seed, problem *p, const held *values, held result)
{
    for (unsigned i = 0; i < MAX_ARITY; i++)
        p->operands[i] = random_range_around(seed, p->operands[i]->type, values[i].views[0]);
    range known = random_range_around(seed, p->op.type, result.views[0]);
    unsigned which = random_below(seed, op_arity(p->op.code));
    range folded = fold(p), solved = solve(p, which, known);
    CHECK_PROBLEM(held_in(result, folded), p, "%s misses %La", frange_text(folded),
                  result.views[0]);
    CHECK_PROBLEM(held_in(values[which], solved) && frange_within(solved, p->operands[which]), p,
                  "operand %u of %s: %s misses %La", which, frange_text(known), frange_text(solved),
                  values[which].views[0]);

    fesetround(HOST_MODES[1 + random_below(seed, 3)]);
    range folded_again = fold(p), solved_again = solve(p, which, known);
    fesetround(FE_TONEAREST);
    CHECK_PROBLEM(same(folded, folded_again) && same(solved, solved_again), p,
                  "the host's rounding mode gives %s and %s", frange_text(folded_again),
                  frange_text(solved_again));
}

static problem new_problem(range_pool *pool, opcode code, float_format from, float_format to)
{
    range any = type_float(pool, from)->varying;
    return (problem){{type_float(pool, to), code, OVERFLOW_WRAPS}, {any, any, any}};
}

static void check_against_oracle(uint64_t seed, bool excess_precision)
{
    for (unsigned round = 0; round < 60000 * check_scale() && !check_has_failed(); round++) {
        range_pool pool = {0};
        opcode code = CODES[random_below(&seed, COUNT(CODES))];
        float_format from = random_format(&seed);
        from.excess_precision = excess_precision;
        float_format to = code == OP_CONVERT ? random_format(&seed) : from;
        if (code == OP_CONVERT)
            to.excess_precision = excess_precision && random_below(&seed, 2);
        held values[MAX_ARITY];
        real used[MAX_ARITY];
        for (unsigned i = 0; i < MAX_ARITY; i++) {
            values[i] = random_held(&seed, from);
            used[i] = values[i].views[random_below(&seed, 2)];
        }
        mpfr_rnd_t mode = random_mode(&seed);
        behaviour way = {mode, mode, random_below(&seed, 2)};
        held result = hold(oracle_apply(code, used, way, register_format(to)), to, mode);
        problem p = new_problem(&pool, code, from, to);
        check_execution(&seed, &p, values, result);
        arena_release(&pool.memory);
    }
}

static void results_and_operands_of_mpfr_are_kept(void)
{
    check_against_oracle(1, false);
}

static void excess_precision_may_be_dropped_at_any_use(void)
{
    check_against_oracle(2, true);
}

/* GCC's inline floor assumes rounding to nearest, so the library's is called. */
#define MACHINE(type, suffix)                                                                      \
    static real machine_##suffix##_apply(opcode code, const held *values)                          \
    {                                                                                              \
        volatile type a = (type)values[0].views[0], b = (type)values[1].views[0],                  \
                      c = (type)values[2].views[0];                                                \
        type (*volatile library_floor)(type) = floor##suffix;                                      \
        volatile type results[OPCODE_COUNT] = {[OP_CONVERT] = a,                                   \
                                               [OP_NEGATE] = -a,                                   \
                                               [OP_ABS] = fabs##suffix(a),                         \
                                               [OP_SQUARE] = a * a,                                \
                                               [OP_SQRT] = sqrt##suffix(a),                        \
                                               [OP_SIN] = sin##suffix(a),                          \
                                               [OP_COS] = cos##suffix(a),                          \
                                               [OP_FLOOR] = library_floor(a),                      \
                                               [OP_CEIL] = ceil##suffix(a),                        \
                                               [OP_TRUNC] = trunc##suffix(a),                      \
                                               [OP_ROUND] = round##suffix(a),                      \
                                               [OP_RINT] = nearbyint##suffix(a),                   \
                                               [OP_ADD] = a + b,                                   \
                                               [OP_SUB] = a - b,                                   \
                                               [OP_MUL] = a * b,                                   \
                                               [OP_DIV] = a / b,                                   \
                                               [OP_MIN] = a < b ? a : b,                           \
                                               [OP_MAX] = a > b ? a : b,                           \
                                               [OP_FMIN] = fmin##suffix(a, b),                     \
                                               [OP_FMAX] = fmax##suffix(a, b),                     \
                                               [OP_COPYSIGN] = copysign##suffix(a, b),             \
                                               [OP_FMA] = fma##suffix(a, b, c)};                   \
        return results[code];                                                                      \
    }

MACHINE(float, f)
MACHINE(double, )
MACHINE(long double, l)

static void results_and_operands_of_this_machine_are_kept(void)
{
    const float_format formats[] = {FORMAT_FLOAT, FORMAT_DOUBLE, FORMAT_WIDE};
    real (*volatile const machines[])(opcode, const held *) = {machine_f_apply, machine__apply,
                                                               machine_l_apply};
    uint64_t seed = 3;
    for (unsigned round = 0; round < 40000 * check_scale() && !check_has_failed(); round++) {
        range_pool pool = {0};
        opcode code = CODES[random_below(&seed, COUNT(CODES))];
        unsigned width = random_below(&seed, COUNT(formats));
        float_format format = formats[width];
        format.dynamic_rounding = random_below(&seed, 2);
        held values[MAX_ARITY];
        for (unsigned i = 0; i < MAX_ARITY; i++)
            values[i] = random_held(&seed, format);
        fesetround(HOST_MODES[format.dynamic_rounding ? random_below(&seed, 4) : 0]);
        real result = machines[width](code, values);
        fesetround(FE_TONEAREST);
        problem p = new_problem(&pool, code, format, format);
        check_execution(&seed, &p, values, (held){{result, result}});
        arena_release(&pool.memory);
    }
}

#ifdef __SSE2__
/* What the processor's arithmetic takes VALUE for, in its present mode. */
static held as_read(real value, unsigned width)
{
    volatile float narrow = (float)value;
    volatile double wide = (double)value;
    real read = (width ? wide == 0 : narrow == 0) ? copysignl(0, value) : value;
    return (held){{read, read}};
}

static void subnormals_may_be_flushed_and_read_as_zero(void)
{
    enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };
    const unsigned modes[] = {FLUSH_TO_ZERO, DENORMALS_ARE_ZERO,
                              FLUSH_TO_ZERO | DENORMALS_ARE_ZERO};
    const float_format formats[] = {FORMAT_FLOAT, FORMAT_DOUBLE};
    real (*volatile const machines[])(opcode, const held *) = {machine_f_apply, machine__apply};
    const unsigned usual = __builtin_ia32_stmxcsr();
    uint64_t seed = 6;
    for (unsigned round = 0; round < 100000 * check_scale() && !check_has_failed(); round++) {
        range_pool pool = {0};
        opcode code = CODES[random_below(&seed, COUNT(CODES))];
        unsigned width = random_below(&seed, COUNT(formats));
        float_format format = formats[width];
        format.may_flush = true;
        held values[MAX_ARITY], read[MAX_ARITY];
        for (unsigned i = 0; i < MAX_ARITY; i++)
            values[i] = random_held(&seed, format);
        __builtin_ia32_ldmxcsr(usual | modes[random_below(&seed, COUNT(modes))]);
        held result = as_read(machines[width](code, values), width);
        for (unsigned i = 0; i < MAX_ARITY; i++)
            read[i] = as_read(values[i].views[0], width);
        __builtin_ia32_ldmxcsr(usual);
        problem p = new_problem(&pool, code, format, format);
        check_execution(&seed, &p, read, result);
        arena_release(&pool.memory);
    }
}
#endif

/* An operator is monotonic between these, so they give its extremes. */
static unsigned turning_points(range r, real *points)
{
    float_format grid = oracle_grid(r->type->format);
    real least = oracle_next(0, grid, true), greatest = oracle_next(INFINITY, grid, false);
    const real candidates[] = {r->real.low, r->real.high, -greatest, -least, -0.0,
                               0.0,         least,        greatest,  NAN};
    unsigned count = 0;
    for (unsigned i = 0; i < COUNT(candidates); i++)
        if (real_in(candidates[i], r))
            points[count++] = candidates[i];
    return count;
}

static void real_formats_get_tight_bounds(void)
{
    uint64_t seed = 4;
    for (unsigned round = 0; round < 12000 * check_scale() && !check_has_failed(); round++) {
        range_pool pool = {0};
        /* OP_FMA, the last one, is an addition of a product, and they are tight one by one. */
        opcode code = CODES[random_below(&seed, COUNT(CODES) - 1)];
        float_format from = random_format(&seed);
        problem p =
            new_problem(&pool, code, from, code == OP_CONVERT ? random_format(&seed) : from);
        real points[2][16] = {{0}};
        unsigned counts[2] = {1, 1};
        for (unsigned i = 0; i < op_arity(code); i++) {
            p.operands[i] =
                random_range_around(&seed, p.operands[i]->type, random_real(&seed, from));
            counts[i] = turning_points(p.operands[i], points[i]);
        }
        range exact = p.op.type->empty;
        for (unsigned i = 0; i < counts[0] * counts[1] * WAYS; i++) {
            real values[] = {points[0][i / WAYS % counts[0]], points[1][i / WAYS / counts[0]]};
            exact = frange_union(exact, outcome(p.op.type, code, values, i % WAYS));
        }
        check_fold_is_tight(&p, fold(&p), exact);

        unsigned which = random_below(&seed, op_arity(code));
        range result = random_range_around(&seed, p.op.type, random_real(&seed, p.op.type->format));
        if (from.digits <= DBL_MANT_DIG && p.op.type->format.digits <= DBL_MANT_DIG)
            check_solution_is_tight(&p, which, result, solve(&p, which, result));
        arena_release(&pool.memory);
    }
}

/* Solves a*b + c down to its factors, and works it out again from what was learnt. */
static void check_fused(uint64_t *seed, const range_type *type, const real *values, real result)
{
    problem product = {{type, OP_MUL, OVERFLOW_WRAPS}, {0}},
            sum = {{type, OP_ADD, OVERFLOW_WRAPS}, {0}};
    for (unsigned i = 0; i < MAX_ARITY; i++)
        product.operands[i] = sum.operands[i] = random_range_around(seed, type, values[i]);
    sum.operands[0] = fold(&product);
    sum.operands[1] = sum.operands[2];
    CHECK_PROBLEM(real_in(result, fold(&sum)), &product, "fused, it misses %La", result);

    range known = random_range_around(seed, type, result);
    CHECK_PROBLEM(real_in(values[2], solve(&sum, 1, known)), &product, "%s loses the addend %La",
                  frange_text(known), values[2]);
    sum.operands[0] = solve(&sum, 0, known);
    for (unsigned i = 0; i < 2; i++)
        CHECK_PROBLEM(real_in(values[i], solve(&product, i, sum.operands[0])), &product,
                      "%s loses the factor %La", frange_text(known), values[i]);

    real second[] = {values[0], values[1], random_real(seed, type->format)};
    sum.operands[1] = real_range(type, second[2]);
    result = oracle_apply(OP_FMA, second, (behaviour){MPFR_RNDN, MPFR_RNDN, false}, type->format);
    CHECK_PROBLEM(!range_is_empty(sum.operands[0]) && real_in(result, fold(&sum)), &sum,
                  "a second use of the product misses %La", result);
}

static void a_product_may_be_fused_into_an_addition(void)
{
    uint64_t seed = 5;
    for (unsigned round = 0; round < 30000 * check_scale() && !check_has_failed(); round++) {
        range_pool pool = {0};
        float_format format = random_format(&seed);
        mpfr_rnd_t mode = random_mode(&seed);
        behaviour way = {mode, mode, false};
        real values[MAX_ARITY];
        for (unsigned i = 0; i < MAX_ARITY; i++)
            values[i] = random_real(&seed, format);
        /* As in a*b - a*b, which leaves the rounding error. */
        if (random_below(&seed, 3) == 0)
            values[2] = -oracle_apply(OP_MUL, values, way, format);
        check_fused(&seed, type_float(&pool, format), values,
                    oracle_apply(OP_FMA, values, way, format));
        arena_release(&pool.memory);
    }
}

int main(void)
{
    RUN(every_range_of_a_small_format_is_sound_and_tight);
    RUN(results_and_operands_of_mpfr_are_kept);
    RUN(excess_precision_may_be_dropped_at_any_use);
    RUN(results_and_operands_of_this_machine_are_kept);
#ifdef __SSE2__
    RUN(subnormals_may_be_flushed_and_read_as_zero);
#endif
    RUN(real_formats_get_tight_bounds);
    RUN(a_product_may_be_fused_into_an_addition);
    mpfr_free_cache();
    return check_summary();
}
