/* What the operators must find on the shapes that real programs have, beyond the general promises
   of ops-test.c. */
#include "range-ops/ops.h"
#include "testsuite/unit/check.h"
#include "testsuite/unit/integer-samples.h"

static range_pool pool;
static const range_type *s32, *u32, *u8, *u64, *pointer;

/* The operation as C has it: signed and pointer arithmetic do not overflow. */
static operation in_c(opcode code, const range_type *type)
{
    bool wraps = !type->is_signed && type->kind == TYPE_INTEGER;
    return (operation){type, code, wraps ? OVERFLOW_WRAPS : OVERFLOW_UNDEFINED};
}

static range fold(opcode code, const range_type *type, range a, range b)
{
    operation op = in_c(code, type);
    return op_fold(&op, (range[]){a, b, a});
}

static range solve(opcode code, unsigned which, range result, range a, range b)
{
    operation op = in_c(code, result->type);
    return op_solve(&op, which, result, (range[]){a, b, a});
}

static range s(int low, int high)
{
    return irange_between(s32, low, high);
}

static range u(unsigned low, unsigned high)
{
    return irange_between(u32, low, high);
}

static range masked(const range_type *type, num mask)
{
    return fold(OP_AND, type, type->varying, irange_constant(type, mask));
}

static void few_values_are_taken_one_by_one(void)
{
    CHECK_TEXT(fold(OP_SHL, s32, s(1, 1), s(0, 5)), "[1, 2][4, 4][8, 8][16, 16][32, 32]");
    CHECK_TEXT(fold(OP_MUL, s32, s(0, 3), s(24, 24)), "[0, 0][24, 24][48, 48][72, 72]");
    CHECK_TEXT(fold(OP_DIV, s32, s(100, 100), s(-1, 2)), "[-100, -100][50, 50][100, 100]");
    CHECK_TEXT(solve(OP_SHL, 1, s(4, 9), s(1, 1), s(0, 5)), "[2, 3]");
}

static void wrapping_keeps_what_spans_less_than_the_type(void)
{
    CHECK_TEXT(irange_cast(s(-20, 20), u8), "[0, 20][236, +INF]");
    CHECK_TEXT(fold(OP_MUL, u32, u(0, 100), irange_constant(u32, -3)), "[0, 0][4294966996, +INF]");
    CHECK_TEXT(fold(OP_MUL, u32, u(0x55555550, 0x55555560), u(3, 3)), "[0, 32][4294967280, +INF]");
    CHECK_TEXT(fold(OP_AND, s32, s(250, 260), s(255, 255)), "[0, 4][250, 255]");
    CHECK_TEXT(fold(OP_MOD, s32, s(95, 105), s(100, 100)), "[0, 5][95, 99]");
}

static void known_bits_flow_forward(void)
{
    range aligned = masked(u32, 0xff0);
    CHECK_TEXT(fold(OP_ADD, u32, aligned, u(49, 49)), "[49, 4129] bits 0x1/0x1ff0");
    CHECK_TEXT(fold(OP_SUB, u32, u(5000, 5000), aligned), "[920, 5000] bits 0x8/0x1ff0");
    CHECK_TEXT(fold(OP_MUL, u32, aligned, aligned), "[0, 16646400] bits 0x0/0xffff00");
    CHECK_TEXT(fold(OP_SHR, u32, aligned, s(2, 2)), "[0, 1020] bits 0x0/0x3fc");
    CHECK_TEXT(fold(OP_EXACT_DIV, u32, aligned, u(12, 12)), "[0, 340] bits 0x0/0x1fc");
    CHECK_TEXT(fold(OP_MOD, u32, aligned, u(8, 8)), "[0, 0]");
    CHECK_TEXT(fold(OP_MIN, u32, aligned, u(512, 512)), "[0, 512] bits 0x0/0x3f0");
    CHECK_TEXT(irange_cast(aligned, u8), "[0, 240] bits 0x0/0xf0");
    CHECK_TEXT(fold(OP_BSWAP, u32, aligned, NULL), "[0, 4027514880] bits 0x0/0xf00f0000");
    CHECK_TEXT(fold(OP_ROTATE_RIGHT, u32, aligned, s(4, 4)), "[0, 255]");
    CHECK_TEXT(fold(OP_AND, s32, s('A', 'Z'), s(0x20, 0x20)), "[0, 0]");
    CHECK_TEXT(fold(OP_POPCOUNT, s32, masked(u32, 0xf028), NULL), "[0, 6]");
    CHECK_TEXT(fold(OP_CTZ, s32, masked(u64, -64), s32->empty), "[6, 63]");
}

static void masks_are_solved(void)
{
    CHECK_TEXT(solve(OP_AND, 0, u(0x80, 0x80), u(0, 255), u(0xc0, 0xc0)), "[128, 191]");
    CHECK_TEXT(solve(OP_AND, 0, u(6, 6), u(0, 255), u(6, 6)), "[6, 255] bits 0x6/0xf9");
    CHECK_TEXT(solve(OP_AND, 0, u32->nonzero, u(0, 255), u(8, 8)), "[8, 255] bits 0x8/0xf7");
    CHECK_TEXT(solve(OP_AND, 0, u32->nonzero, u(8, 15), u(7, 7)), "[9, 15]");
    CHECK_TEXT(solve(OP_OR, 0, u(39, 39), u32->varying, u(7, 7)), "[32, 39]");
    CHECK_TEXT(solve(OP_XOR, 0, u32->nonzero, u32->varying, u(5, 5)), "[0, 4][6, +INF]");
}

static void arithmetic_is_solved(void)
{
    CHECK_TEXT(solve(OP_MUL, 0, irange_between(u64, 0, 1000), irange_cast(u32->varying, u64),
                     irange_constant(u64, 24)),
               "[0, 41]");
    CHECK_TEXT(solve(OP_MUL, 0, u(7, 7), u32->varying, u(3, 3)), "[2863311533, 2863311533]");
    CHECK_TEXT(solve(OP_DIV, 0, s32->nonzero, s32->varying, s(10, 10)), "[-INF, -10][10, +INF]");
    CHECK_TEXT(solve(OP_DIV, 1, s(10, 20), s(100, 100), s32->varying), "[5, 10]");
    CHECK_TEXT(solve(OP_MOD, 0, s(2, 2), s(-10, 10), s(3, 3)), "[2, 8]");
    CHECK_TEXT(solve(OP_MOD, 1, u(7, 9), u32->varying, u32->varying), "[8, +INF]");
    CHECK_TEXT(solve(OP_CONVERT, 0, u8->zero, s(1, 5000), NULL), "[256, 4864] bits 0x0/0x1f00");
}

static void counts_are_solved(void)
{
    CHECK_TEXT(solve(OP_CLZ, 0, s(24, 27), u32->varying, s32->empty), "[16, 255]");
    CHECK_TEXT(solve(OP_CTZ, 0, s(3, 3), u(0, 255), s32->empty), "[8, 248] bits 0x8/0xf0");
    CHECK_TEXT(solve(OP_FFS, 0, s32->nonzero, u32->varying, NULL), "[1, +INF]");
    CHECK_TEXT(solve(OP_POPCOUNT, 0, s(8, 40), u(0, 255), NULL), "[255, 255]");
}

static void overflow_that_cannot_happen_bounds_an_operand(void)
{
    CHECK_TEXT(solve(OP_ADD, 0, s32->varying, s32->varying, s(5, 5)), "[-INF, 2147483642]");
    CHECK_TEXT(solve(OP_ADD_OVERFLOWS, 0, u32->zero, u32->varying, u(5, 5)), "[0, 4294967290]");
    CHECK_TEXT(solve(OP_ADD_OVERFLOWS, 0, u(1, 1), u32->varying, u(5, 5)), "[4294967291, +INF]");

    range extremes[] = {irange_constant(s32, s32->min), s(-1, -1)};
    operation quotient = in_c(OP_DIV, s32), remainder = in_c(OP_MOD, s32), sum = in_c(OP_ADD, s32);
    CHECK_TEXT(op_fold(&quotient, extremes), "[]");
    CHECK_TEXT(op_fold(&remainder, extremes), "[0, 0]");
    CHECK(op_may_overflow(&quotient, extremes) && op_may_overflow(&remainder, extremes), "least");
    CHECK(!op_may_overflow(&sum, (range[]){s(0, INT32_MAX - 1), s(1, 1)}) &&
              !op_may_overflow(&quotient, (range[]){s32->varying, s(0, 9)}),
          "an overflow that cannot happen");
}

static void pointers_keep_only_nullness_and_alignment(void)
{
    range eight = irange_constant(u64, 8), aligned = masked(pointer, -16);
    CHECK_TEXT(fold(OP_POINTER_PLUS, pointer, pointer->varying, eight), "[1, +INF]");
    CHECK_TEXT(fold(OP_POINTER_PLUS, pointer, pointer->varying, u64->varying), "[0, +INF]");
    CHECK_TEXT(fold(OP_AND, pointer, fold(OP_POINTER_PLUS, pointer, aligned, eight),
                    irange_constant(pointer, 15)),
               "[8, 8]");
    CHECK_TEXT(solve(OP_POINTER_PLUS, 0, pointer->zero, aligned, u64->varying), "[0, 0]");
}

static void shifts_ignore_invalid_counts_only_beside_valid_ones(void)
{
    CHECK_TEXT(fold(OP_SHR, u32, u(0, 1023), s(8, 100)), "[0, 3]");
    CHECK_TEXT(fold(OP_SHR, u32, u(0, 1023), s(32, 100)), "[0, +INF]");
}

static void only_a_used_operand_empties_a_result(void)
{
    operation choice = in_c(OP_SELECT, s32);
    CHECK_TEXT(op_fold(&choice, (range[]){u8->varying, s32->empty, s(1, 2)}), "[1, 2]");
    CHECK_TEXT(op_solve(&choice, 0, s32->varying, (range[]){u8->varying, s32->empty, s(1, 2)}),
               "[0, 0]");
    CHECK_TEXT(fold(OP_CLZ, s32, u32->zero, s32->empty), "[]");
    CHECK_TEXT(fold(OP_ADD, s32, s(1, 2), s32->empty), "[]");
    CHECK_TEXT(solve(OP_ADD, 0, s32->empty, s(1, 2), s(1, 2)), "[]");
}

int main(void)
{
    s32 = type_integer(&pool, 32, true);
    u32 = type_integer(&pool, 32, false);
    u8 = type_integer(&pool, 8, false);
    u64 = type_integer(&pool, 64, false);
    pointer = type_pointer(&pool, 64);
    RUN(few_values_are_taken_one_by_one);
    RUN(wrapping_keeps_what_spans_less_than_the_type);
    RUN(known_bits_flow_forward);
    RUN(masks_are_solved);
    RUN(arithmetic_is_solved);
    RUN(counts_are_solved);
    RUN(overflow_that_cannot_happen_bounds_an_operand);
    RUN(pointers_keep_only_nullness_and_alignment);
    RUN(shifts_ignore_invalid_counts_only_beside_valid_ones);
    RUN(only_a_used_operand_empties_a_result);
    arena_release(&pool.memory);
    return check_summary();
}
