/* Bugs of GCC's that our ranges or edits can wake, and the remedy for each.  The others that were
   reviewed are in docs/internals/host-bugs.md. */
#ifndef RANGER_COMPAT_HOST_BUGS_H
#define RANGER_COMPAT_HOST_BUGS_H

#include "plugin/compat/statements.h"

/* The last four are carried out in plugin/read/operations.cc and plugin/edit/publish.cc, and the
   others in plugin/remedies/. */
enum remedy {
    /* Functions whose recorded facts differ are marked as different while GCC looks for equals. */
    KEEP_FUNCTIONS_APART,
    /* Before reassoc, a range that is narrower than a word's bits and reaches past their count is
       widened. */
    WIDEN_BIT_TEST_RANGES,
    /* Before phiopt, an empty block is put in front of an arm that has PHIs. */
    SHIELD_ARMS_WITH_PHIS,
    /* Before phiopt, a PHI that may become its tested argument loses its range. */
    FORGET_REPLACED_PHIS,
    /* Before ifcombine, what is computed between two tests that it may join loses its range,
       and wraps if they share an operand. */
    FORGET_BETWEEN_TESTS,
    /* Before ifcombine, an empty block is put between two exits that test different counters. */
    KEEP_EXITS_APART,
    /* Before widening_mul, what is computed beside a guarded division loses its range. */
    FORGET_BESIDE_DIVISIONS,
    /* Before loops are counted, the narrowing of an invariant is moved out of its loop. */
    HOIST_NARROWED_BASES,
    /* Before DOM, a loop header that it may peel forgets the `restrict` of inlined functions. */
    FORGET_PEELED_RESTRICT,
    /* During DOM, a loop header that guards an innermost loop cannot be threaded through. */
    FENCE_OUTER_HEADERS,
    /* Before the vectorizer, a loop's choices by one comparison or its inverse all use the first.
     */
    ALIGN_CHOICES,
    /* A flag whose load has been moved out of a loop is cut down to its one bit. */
    TRUNCATE_HOISTED_FLAGS,
    /* Before PRE, names that are computed alike lose their ranges, if those differ. */
    FORGET_EQUAL_VALUES,
    /* During PRE, each cycle that may be endless holds a call that may not return. */
    FENCE_ENDLESS_CYCLES,
    /* PRE on RTL is left out in a function with a loop that waits. */
    SPARE_WAITING_LOOPS,
    /* The signed arithmetic that a pass has added is made unsigned.  In this order: sccp, ivopts,
       slsr, tailr and tailc, lsplit, and vect. */
    WRAP_FINAL_VALUES,
    WRAP_INDUCTION_BASES,
    WRAP_REDUCED_PRODUCTS,
    WRAP_ACCUMULATORS,
    WRAP_SPLIT_BOUNDS,
    WRAP_EPILOGUE_STARTS,
    /* What -ftrivial-auto-var-init gives a variable goes through an opaque copy. */
    HIDE_AUTOMATIC_VALUES,
    /* Before CCP, such a value is written out in a PHI that merges it with one constant. */
    SPELL_AUTOMATIC_VALUES,
    /* A product in a signed type that cannot hold 2 is read as one that wraps, and made so. */
    WRAP_TINY_PRODUCTS,
    /* An array index gets no range that is wider than an address. */
    WITHHOLD_WIDE_INDICES,
    /* A pointer gets no fact from us. */
    WITHHOLD_POINTER_FACTS,
    /* A function that always returns one value gets no range for its result. */
    WITHHOLD_CONSTANT_RESULTS,
};

struct host_bug {
    /* In GCC's Bugzilla; 0 if we know of no report. */
    unsigned number;
    /* For GCC 11 to 16, the first minor version that is known to be free of the bug. */
    unsigned char fixed_in[6];
    remedy avoided_by;
};

constexpr unsigned char UNFIXED = UCHAR_MAX;

/* clang-format off */
constexpr host_bug host_bugs[] = {
    /*        11       12       13       14       15       16 */

    /* Of two merged functions, the one that stays keeps its names' and its arguments' ranges. */
    {113907, {UNFIXED, 4,       3,       1,       1,       1},       KEEP_FUNCTIONS_APART},
    /* It keeps its loops' bounds. */
    {115277, {UNFIXED, UNFIXED, 4,       2,       1,       1},       KEEP_FUNCTIONS_APART},
    /* It keeps the range of its result, and the summaries that were made from its ranges. */
    {0,      {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED}, KEEP_FUNCTIONS_APART},

    /* A bit test drops both its range test and its subtraction, and shifts by too much. */
    {114965, {UNFIXED, UNFIXED, 3,       2,       1,       1},       WIDEN_BIT_TEST_RANGES},
    /* An arm that holds only PHIs is taken for empty.  Our threads leave such arms. */
    {118922, {UNFIXED, 5,       4,       3,       1,       1},       SHIELD_ARMS_WITH_PHIS},
    /* A PHI takes on one more value, and keeps its range. */
    {108166, {1,       3,       1,       1,       1,       1},       FORGET_REPLACED_PHIS},
    /* Two tests are joined by ranges, or a lack of overflow, that hold only after the first. */
    {105142, {UNFIXED, 1,       1,       1,       1,       1},       FORGET_BETWEEN_TESTS},
    /* Two exits are joined, and the loop is no longer counted.  Only GCC 11's VRP prevents that. */
    {107690, {UNFIXED, 1,       1,       1,       1,       1},       KEEP_EXITS_APART},
    /* An overflow test by division loses its guard against zero, and keeps the guard's ranges. */
    {122104, {UNFIXED, UNFIXED, 5,       UNFIXED, 3,       1},       FORGET_BESIDE_DIVISIONS},
    /* A counter that starts at `(T)((U)x + step)` loses the narrowing, if x has a range. */
    {111445, {5,       4,       3,       1,       1,       1},       HOIST_NARROWED_BASES},
    /* A header is peeled by threading, and two calls of an inlined function are taken for one. */
    {0,      {UNFIXED, 1,       1,       1,       1,       1},       FORGET_PEELED_RESTRICT},
    /* A header is peeled by threading, and its loop merges with the one inside it. */
    {0,      {UNFIXED, 1,       1,       1,       1,       1},       FENCE_OUTER_HEADERS},
    /* The numbers of SSA names decide which copies of a choice are inverted.  They make no vector. */
    {0,      {UNFIXED, UNFIXED, 1,       1,       1,       1},       ALIGN_CHOICES},
    /* The byte of a union's `bool` is read where another member is live, and taken for 0 or 1. */
    {121279, {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, 1},       TRUNCATE_HOISTED_FLAGS},
    /* An expression is simplified by the range of an equal name on another path. */
    {115494, {UNFIXED, UNFIXED, UNFIXED, 3,       1,       1},       FORGET_EQUAL_VALUES},
    /* A division or a load that follows a loop is moved before it, although it may never end. */
    {116906, {UNFIXED, UNFIXED, 4,       3,       1,       1},       FENCE_ENDLESS_CYCLES},
    /* The same by PRE on RTL. */
    {0,      {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED}, SPARE_WAITING_LOOPS},

    /* Each of these overflows where the program did not.  Ranges then rule out the true value. */
    /* A loop's final value, as its start plus trip count times step. */
    {112344, {UNFIXED, UNFIXED, UNFIXED, 1,       1,       1},       WRAP_FINAL_VALUES},
    /* The start of an induction variable, with its constant terms taken out. */
    {110243, {UNFIXED, UNFIXED, UNFIXED, 1,       1,       1},       WRAP_INDUCTION_BASES},
    /* A product, as an earlier one plus their difference. */
    {120258, {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, 1},       WRAP_REDUCED_PRODUCTS},
    /* The terms of a recursion that has become a loop, taken in the opposite order. */
    {0,      {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED}, WRAP_ACCUMULATORS},
    /* The point at which a loop is split, from a test that the loop may never reach. */
    {114551, {UNFIXED, UNFIXED, UNFIXED, 1,       1,       1},       WRAP_SPLIT_BOUNDS},
    /* A counter after a vector loop, as its start plus trip count times step. */
    {0,      {UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED, UNFIXED}, WRAP_EPILOGUE_STARTS},
    /* `x + x` as `x * 2`, in a type in which 2 is -2. */
    {126257, {1,       1,       1,       UNFIXED, UNFIXED, 2},       WRAP_TINY_PRODUCTS},

    /* A PHI of a constant and an automatically initialised value becomes the constant. */
    {0,      {1,       UNFIXED, 1,       1,       1,       1},       HIDE_AUTOMATIC_VALUES},
    /* From GCC 13 on CCP does that by design, but our edits make more such constants. */
    {0,      {1,       1,       UNFIXED, UNFIXED, UNFIXED, UNFIXED}, SPELL_AUTOMATIC_VALUES},

    /* The extent of an access overflows, and the alias oracle takes it to touch nothing. */
    {113396, {UNFIXED, UNFIXED, 3,       1,       1,       1},       WITHHOLD_WIDE_INDICES},
    /* A pointer that is moved out of a loop stays non-null and aligned. */
    {103192, {3,       1,       1,       1,       1,       1},       WITHHOLD_POINTER_FACTS},
    /* The vectorizer gives one pointer the facts of another. */
    {102798, {3,       1,       1,       1,       1,       1},       WITHHOLD_POINTER_FACTS},
    /* A call is no longer a tail call once the constant that it returns has been propagated. */
    {118430, {1,       1,       1,       UNFIXED, 1,       1},       WITHHOLD_CONSTANT_RESULTS},
};
/* clang-format on */

constexpr bool host_needs(remedy wanted)
{
    for (const host_bug &bug : host_bugs)
        if (bug.avoided_by == wanted && BUILDING_GCC_MINOR < bug.fixed_in[BUILDING_GCC_MAJOR - 11])
            return true;
    return false;
}

#endif
