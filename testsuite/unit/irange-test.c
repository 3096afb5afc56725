/* The form of iranges, their lattice, the cap on intervals, and widening. */
#include "range-ops/bits.h"
#include "range-ops/ops.h"
#include "testsuite/unit/check.h"
#include "testsuite/unit/integer-samples.h"

enum { PAIRS_PER_TYPE = 2000, MAX_WIDENINGS = 12 };

typedef void law(uint64_t *seed, range a, range b);

static range_pool pool;

static const range_type *int32(void)
{
    return type_integer(&pool, 32, true);
}

static const range_type *uint32(void)
{
    return type_integer(&pool, 32, false);
}

static range multiples(range r, unsigned zeros)
{
    return irange_with_bits(r, bits_keep_low(&pool.memory, bits_constant(0), zeros));
}

static void on_samples(law *check, const unsigned *widths, unsigned count)
{
    uint64_t seed = 1;
    for (unsigned n = 0; n < 2 * count * PAIRS_PER_TYPE * check_scale() && !check_has_failed();
         n++) {
        range_pool scratch = {0};
        const range_type *type = type_integer(&scratch, widths[n / 2 % count], n % 2);
        range a = sample_range(&seed, type), b = sample_range(&seed, type);
        check(&seed, a, b);
        arena_release(&scratch.memory);
    }
}

/* Every pair of subsets up to three bits, and samples up to six. */
static void on_small_ranges(law *check)
{
    uint64_t seed = 1;
    for (unsigned n = 0; n < 6; n++) {
        range_pool scratch = {0};
        const range_type *type = type_integer(&scratch, 1 + n / 2, n % 2);
        unsigned count = 1U << (1U << type->precision);
        range *subsets = ARENA_NEW(&scratch.memory, range, count);
        for (unsigned i = 0; i < count; i++)
            subsets[i] = range_of_set(type, i);
        for (unsigned i = 0; i < count && !check_has_failed(); i++)
            for (unsigned j = 0; j < count; j++)
                check(&seed, subsets[i], subsets[j]);
        arena_release(&scratch.memory);
    }
    on_samples(check, (const unsigned[]){4, 5, 6, 6}, 4);
}

static void on_wide_ranges(law *check)
{
    on_samples(check, (const unsigned[]){8, 16, 32, 63, 64, 65, 128, 129, 300}, 9);
}

/* R holds VALUES; and nothing else if IS_EXACT, unless the cap is in the way. */
static void check_set(const char *what, range a, range b, range r, value_set values, bool is_exact)
{
    value_set held = set_of_range(r);
    is_exact &= __builtin_popcountll(values & ~(values << 1)) <= MAX_INTERVALS &&
                a->count + b->count <= MAX_INTERVALS;
    CHECK(is_in_normal_form(r) && (values & ~held) == 0 && (!is_exact || held == values),
          "%s of %s and %s is %s", what, irange_text(a), irange_text(b), irange_text(r));
}

static void check_set_operations(uint64_t *seed, range a, range b)
{
    value_set x = set_of_range(a), y = set_of_range(b);
    check_set("union", a, b, range_union(a, b), x | y, !a->has_bits && !b->has_bits);
    check_set("intersection", a, b, range_intersect(a, b), x & y, true);
    check_set("inverse", a, a, irange_invert(a), set_of_range(a->type->varying) & ~x, !a->has_bits);
    num value = sample_value(seed, a->type);
    check_set("removal", a, irange_constant(a->type, value), irange_without(a, value),
              x & ~((value_set)1 << (int)(value - a->type->min)), true);
}

static void check_questions(uint64_t *seed, range a, range b)
{
    value_set x = set_of_range(a), y = set_of_range(b);
    CHECK(range_within(a, b) == ((x & ~y) == 0) && irange_overlaps(a, b) == ((x & y) != 0),
          "%s against %s", irange_text(a), irange_text(b));
    num low = sample_value(seed, a->type), high = sample_value(seed, a->type);
    CHECK(irange_meets(a, low, high) ==
                  ((x & set_of_range(irange_between(a->type, low, high))) != 0) &&
              irange_contains(a, low) == (x >> (int)(low - a->type->min) & 1),
          "%s against %d and %d", irange_text(a), (int)low, (int)high);
}

static void check_bits(uint64_t *seed, range a, range b)
{
    num unknown = sample_value(seed, a->type) & a->type->mask;
    num ones = sample_value(seed, a->type) & a->type->mask & ~unknown;
    num always = a->type->mask, ever = 0;
    value_set agreeing = 0;
    for (value_set rest = set_of_range(a); rest; rest &= rest - 1) {
        num pattern = (a->type->min + __builtin_ctzll(rest)) & a->type->mask;
        always &= pattern;
        ever |= pattern;
        agreeing |= (pattern & ~unknown) == ones ? rest & -rest : 0;
    }
    check_set("restriction", a, b, irange_with_bits(a, (known_bits){ones, unknown}), agreeing,
              true);
    CHECK(range_is_empty(a) ||
              (irange_bits(a).ones == always && irange_bits(a).unknown == (ever ^ always)),
          "wrong bits of %s", irange_text(a));
}

static void check_lattice(uint64_t *seed, range a, range b)
{
    range both = range_intersect(a, b), either = range_union(a, b);
    CHECK(is_in_normal_form(a) && is_in_normal_form(both) && is_in_normal_form(either) &&
              range_within(a, either) && range_within(b, either) && range_within(both, a) &&
              range_union(either, b) == either && range_intersect(a, either) == a &&
              (both == a || !range_within(a, both)),
          "%s and %s", irange_text(a), irange_text(b));
    if (range_is_empty(a))
        return;
    num value = sample_member(seed, a);
    CHECK(irange_contains(either, value) && irange_meets(a, value, value) &&
              irange_contains(b, value) <= irange_contains(both, value) &&
              irange_contains(b, value) + irange_contains(irange_invert(b), value) > 0,
          "a value of %s is lost with %s", irange_text(a), irange_text(b));
}

static void check_copy(uint64_t *seed, range a, range b)
{
    (void)seed, (void)b;
    range_pool first = {0}, second = {0};
    range copy = range_copy(&second, range_copy(&first, a));
    arena_release(&first.memory);
    CHECK(copy->type->pool == &second && is_in_normal_form(copy) &&
              strcmp(irange_text(copy), irange_text(a)) == 0,
          "%s became %s", irange_text(a), irange_text(copy));
    arena_release(&second.memory);
}

/* A value outside R that is as like its values as can be, or one inside. */
static range small_step_from(uint64_t *seed, range r)
{
    arena *memory = type_arena(r->type);
    num value = sample_member(seed, r);
    unsigned aligned = bits_low_known(irange_extended_bits(r), r->type->precision);
    num step = num_shl(memory, 1, aligned - (aligned > 0 && random_below(seed, 2)));
    return irange_constant(
        r->type, num_add(memory, value, random_below(seed, 2) ? step : num_neg(memory, step)));
}

static void check_widening(uint64_t *seed, range a, range b)
{
    num thresholds[] = {sample_value(seed, a->type), sample_value(seed, a->type)};
    range widened = range_widen(a, b, thresholds, random_below(seed, 3));
    CHECK(is_in_normal_form(widened) && range_within(a, widened) && range_within(b, widened),
          "%s and %s widen to %s", irange_text(a), irange_text(b), irange_text(widened));
}

static void check_widening_settles(uint64_t *seed, range a, range b)
{
    if (random_below(seed, 8))
        return;
    unsigned changes = 0;
    range current = a;
    for (unsigned round = 0; round < 100; round++) {
        range next = range_widen(current, small_step_from(seed, round ? current : b), NULL, 0);
        changes += next != current;
        current = next;
    }
    CHECK(changes <= MAX_WIDENINGS, "%s changed %u times", irange_text(a), changes);
}

static void set_operations_match_bit_sets(void)
{
    on_small_ranges(check_set_operations);
}

static void questions_are_answered_exactly(void)
{
    on_small_ranges(check_questions);
}

static void known_bits_are_the_best_there_are(void)
{
    on_small_ranges(check_bits);
}

static void lattice_laws_hold(void)
{
    on_small_ranges(check_lattice);
    on_wide_ranges(check_lattice);
}

static void a_copy_outlives_its_source(void)
{
    on_wide_ranges(check_copy);
}

static void widening_covers_both(void)
{
    on_small_ranges(check_widening);
    on_wide_ranges(check_widening);
}

static void widening_settles_in_a_few_steps(void)
{
    on_wide_ranges(check_widening_settles);
}

static void widening_keeps_what_is_stable(void)
{
    const range_type *type = uint32();
    range grown = range_union(type->zero, multiples(irange_between(type, 4, 260), 2));
    CHECK_TEXT(range_widen(type->zero, grown, NULL, 0), "[0, 4294967292] bits 0x0/0xfffffffc");
    CHECK_TEXT(range_widen(type->zero, irange_between(type, 0, 1), NULL, 0), "[0, +INF]");
    CHECK_TEXT(range_widen(type->zero, irange_between(type, 0, 9), (num[]){500, 3, 100, -1}, 4),
               "[0, 100]");

    range holed = range_union(irange_constant(int32(), -7), irange_between(int32(), 5, 6));
    CHECK_TEXT(range_widen(holed, irange_constant(int32(), 7), NULL, 0), "[-7, -7][5, +INF]");
    CHECK_TEXT(range_widen(holed, irange_constant(int32(), 2), NULL, 0), "[-7, -1][1, 6]");

    const range_type *pointer = type_pointer(&pool, 64);
    CHECK(range_widen(multiples(pointer->nonzero, 3), pointer->nonzero, NULL, 0) ==
              pointer->nonzero,
          "a pointer became null");
}

static range spaced(unsigned count, int start, int step, int width)
{
    irange_builder builder;
    irange_begin(&builder, int32());
    for (unsigned i = 0; i < count; i++) {
        int low = start + (int)(i * 7 % count) * step;
        irange_add(&builder, low, low + width - 1);
    }
    return irange_finish(&builder);
}

static void the_cap_fills_the_smallest_gaps_and_keeps_common_bits(void)
{
    range many = range_union(spaced(1000, 0, 8, 1), irange_constant(int32(), 80000));
    CHECK(many->count <= MAX_INTERVALS && !irange_meets(many, 7993, 79999), "the wide gap is gone");
    for (int value = 0; value < 8000; value++)
        CHECK(irange_contains(many, value) == (value % 8 == 0), "wrong about %d", value);
    CHECK(!range_union(spaced(3, 0, 8, 1), spaced(3, 64, 8, 1))->has_bits, "needless bits");
}

static void a_capped_intersection_stays_within_its_first_argument(void)
{
    range a = spaced(MAX_INTERVALS, 0, 100, 99), b = spaced(MAX_INTERVALS, 50, 100, 90);
    range both = range_intersect(a, b);
    CHECK(range_within(both, a) && both != a, "got %s", irange_text(both));
    for (int value = 0; value < 1700; value++)
        CHECK(irange_contains(both, value) >=
                  (irange_contains(a, value) && irange_contains(b, value)),
              "lost %d", value);
}

static void types_and_common_ranges_are_unique(void)
{
    const range_type *type = int32();
    CHECK(type == int32() && type != uint32() && type_pointer(&pool, 32) != uint32(), "types");
    CHECK(irange_constant(type, (num)1 << 32) == type->zero &&
              irange_between(type, -((num)1 << 40), (num)1 << 40) == type->varying &&
              irange_between(type, 2, 1) == type->empty &&
              irange_invert(type->zero) == type->nonzero,
          "ranges");
}

static void ranges_print_as_dumps_show_them(void)
{
    range odd = range_union(irange_constant(int32(), 1), irange_constant(int32(), 3));
    CHECK_TEXT(irange_invert(odd), "[-INF, 0][2, 2][4, +INF]");
    CHECK_TEXT(int32()->empty, "[]");
    CHECK_TEXT(uint32()->varying, "[0, +INF]");
    CHECK_TEXT(type_boolean(&pool)->varying, "[0, 1]");
    CHECK_TEXT(type_integer(&pool, 1, true)->varying, "[-1, 0]");
    CHECK_TEXT(multiples(irange_between(int32(), -9, 30), 2), "[-8, 28] bits 0x0/0xfffffffc");
    CHECK_TEXT(multiples(irange_between(int32(), 0, 13), 2), "[0, 0][4, 4][8, 8][12, 12]");
}

int main(void)
{
    RUN(set_operations_match_bit_sets);
    RUN(questions_are_answered_exactly);
    RUN(known_bits_are_the_best_there_are);
    RUN(lattice_laws_hold);
    RUN(a_copy_outlives_its_source);
    RUN(widening_covers_both);
    RUN(widening_settles_in_a_few_steps);
    RUN(widening_keeps_what_is_stable);
    RUN(the_cap_fills_the_smallest_gaps_and_keeps_common_bits);
    RUN(a_capped_intersection_stays_within_its_first_argument);
    RUN(types_and_common_ranges_are_unique);
    RUN(ranges_print_as_dumps_show_them);
    arena_release(&pool.memory);
    return check_summary();
}
