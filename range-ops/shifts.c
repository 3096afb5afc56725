/* Operators that move bits: shifts, rotations and the byte swap. */
#include "range-ops/operators.h"

static range valid_counts(const operation *op, range counts)
{
    return irange_clamp(counts, 0, op->type->precision - 1);
}

static interval shifted_left(arena *memory, const interval *a, const interval *by)
{
    return (interval){num_shl(memory, a->low, (unsigned)(a->low < 0 ? by->high : by->low)),
                      num_shl(memory, a->high, (unsigned)(a->high < 0 ? by->low : by->high))};
}

static void add_left_shifts(irange_builder *out, const operation *op, const interval *a,
                            const interval *by)
{
    interval exact = shifted_left(type_arena(op->type), a, by);
    irange_add_wrapped(out, exact.low, exact.high);
}

static void add_right_shifts(irange_builder *out, const operation *op, const interval *a,
                             const interval *by)
{
    arena *memory = type_arena(op->type);
    irange_insert(out, num_shr(memory, a->low, (unsigned)(a->low < 0 ? by->low : by->high)),
                  num_shr(memory, a->high, (unsigned)(a->high < 0 ? by->high : by->low)));
}

static known_bits shift_bits(const operation *op, known_bits bits, unsigned count)
{
    arena *memory = type_arena(op->type);
    return op->code == OP_SHL ? bits_wrap(op->type, bits_shl(memory, bits, count))
                              : bits_shr(memory, bits, count);
}

/* The bits that all shifts of BITS by COUNTS have in common.  Each step doubles the counts
   covered. */
static known_bits shift_bits_by_any(const operation *op, known_bits bits, range counts)
{
    arena *memory = type_arena(op->type);
    known_bits all = bits;
    for (unsigned i = 0; i < counts->count; i++) {
        known_bits common = shift_bits(op, bits, (unsigned)counts->parts[i].low);
        unsigned left = (unsigned)(counts->parts[i].high - counts->parts[i].low);
        for (unsigned covered = 1; left > 0; covered *= 2) {
            unsigned step = covered < left ? covered : left;
            common = bits_join(memory, common, shift_bits(op, common, step));
            left -= step;
        }
        all = i ? bits_join(memory, all, common) : common;
    }
    return all;
}

range shift_fold(const operation *op, const range *operands)
{
    range a = operands[0], counts = valid_counts(op, operands[1]);
    if (range_is_empty(counts) || (range_is_varying(a) && irange_low(counts) == 0))
        return op->type->varying;
    irange_builder out;
    irange_begin(&out, op->type);
    if (op->code == OP_SHL && range_is_varying(a))
        irange_insert(&out, op->type->min, op->type->max);
    else
        apply_to_pieces(&out, op, a, counts,
                        op->code == OP_SHL ? add_left_shifts : add_right_shifts);
    if (op->code == OP_SHR && !may_know_low_bits(a))
        return irange_finish(&out);
    return irange_finish_with_bits(&out, shift_bits_by_any(op, irange_extended_bits(a), counts));
}

bool left_shift_may_overflow(const operation *op, const range *operands)
{
    if (valid_counts(op, operands[1]) != operands[1])
        return true;
    interval a = irange_hull(operands[0]), by = irange_hull(operands[1]);
    return !type_holds(op->type, shifted_left(type_arena(op->type), &a, &by));
}

static range solve_left_shift(const operation *op, range result, range a, range counts)
{
    const range_type *type = type_integer(op->type->pool, op->type->precision, false);
    operation power = {type, OP_SHL, OVERFLOW_WRAPS}, product = {op->type, OP_MUL, OVERFLOW_WRAPS};
    range factors = shift_fold(&power, (range[]){irange_constant(type, 1), counts});
    return product_solve(&product, 0, result, (range[]){a, factors});
}

static void add_unshifted(irange_builder *out, const operation *op, const interval *result,
                          const interval *by)
{
    arena *memory = type_arena(op->type);
    interval bounds = {result->low, num_add(memory, result->high, 1)};
    bounds = shifted_left(memory, &bounds, by);
    irange_add(out, bounds.low, num_sub(memory, bounds.high, 1));
}

static range solve_right_shift(const operation *op, range result, range a, range counts)
{
    arena *memory = type_arena(op->type);
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pairs(&out, op, parts_of(result), parts_of(counts), add_unshifted);
    if (!result->has_bits || !irange_is_constant(counts))
        return range_intersect(a, irange_finish(&out));
    unsigned count = (unsigned)irange_low(counts);
    known_bits dropped = {0, num_ones(memory, count)};
    known_bits bits = bits_or(memory, bits_shl(memory, result->bits, count), dropped);
    return range_intersect(a, irange_finish_with_bits(&out, bits));
}

range shift_solve(const operation *op, unsigned which, range result, const range *operands)
{
    /* A count is never taken to be valid: compilers move shifts above the tests that guard them. */
    if (which == 1)
        return solve_by_trial(op, which, result, operands);
    range counts = valid_counts(op, operands[1]);
    if (range_is_empty(counts) || range_is_varying(result))
        return operands[0];
    return op->code == OP_SHL ? solve_left_shift(op, result, operands[0], counts)
                              : solve_right_shift(op, result, operands[0], counts);
}

/* The count of the same rotation to the left. */
static unsigned left_count(const operation *op, num count)
{
    arena *memory = type_arena(op->type);
    if (op->code == OP_ROTATE_RIGHT)
        count = num_neg(memory, count);
    return (unsigned)num_mod(memory, count, op->type->precision, ROUND_DOWN);
}

static num rotated(const range_type *type, num value, unsigned count)
{
    arena *memory = type_arena(type);
    num pattern = num_and(memory, value, type->mask);
    num staying = num_and(memory, pattern, num_shr(memory, type->mask, count));
    return num_or(memory, num_shl(memory, staying, count),
                  num_shr(memory, pattern, type->precision - count));
}

static void add_rotations(irange_builder *out, const operation *op, const interval *a,
                          const interval *by)
{
    const range_type *type = op->type;
    arena *memory = type_arena(type);
    num differing = num_xor(memory, a->low, a->high);
    if (is_point(by) && differing >= 0) {
        /* The rotation is monotonic if the bits that wrap around are the same in all values. */
        unsigned count = left_count(op, by->low);
        if (num_bit_length(differing) + count <= type->precision) {
            irange_add_wrapped(out, rotated(type, a->low, count), rotated(type, a->high, count));
            return;
        }
    }
    irange_add_wrapped(out, holds_zero(a) ? 0 : 1, a->low == 0 && a->high == 0 ? 0 : type->mask);
}

range rotation_fold(const operation *op, const range *operands)
{
    range a = operands[0], counts = operands[1];
    if (range_is_varying(a))
        return a;
    irange_builder out;
    irange_begin(&out, op->type);
    apply_to_pieces(&out, op, a, counts, add_rotations);
    if (!irange_is_constant(counts))
        return irange_finish(&out);
    unsigned count = left_count(op, irange_low(counts));
    known_bits bits = irange_bits(a);
    return irange_finish_with_bits(&out, (known_bits){rotated(op->type, bits.ones, count),
                                                      rotated(op->type, bits.unknown, count)});
}

range rotation_solve(const operation *op, unsigned which, range result, const range *operands)
{
    if (which == 1)
        return solve_by_trial(op, which, result, operands);
    operation back = *op;
    back.code = op->code == OP_ROTATE_LEFT ? OP_ROTATE_RIGHT : OP_ROTATE_LEFT;
    return range_intersect(operands[0], rotation_fold(&back, (range[]){result, operands[1]}));
}

static num swapped(const range_type *type, num value)
{
    arena *memory = type_arena(type);
    unsigned bytes = type->precision / 8, count = (bytes + 7) / 8;
    int64_t *words = ARENA_NEW(memory, int64_t, 2 * count + 1), *reversed = words + count;
    num_to_words(value, words, count);
    for (unsigned i = 0; i < count; i++)
        reversed[i] = (int64_t)__builtin_bswap64((uint64_t)words[count - 1 - i]);
    return num_shr(memory, num_from_words(memory, reversed, count + 1), 8 * (8 * count - bytes));
}

static void add_byte_swaps(irange_builder *out, const operation *op, const interval *a,
                           const interval *unused)
{
    (void)unused;
    if (is_point(a)) {
        num value = swapped(op->type, a->low);
        irange_add_wrapped(out, value, value);
    } else {
        irange_add_wrapped(out, holds_zero(a) ? 0 : 1, op->type->mask);
    }
}

range byte_swap_fold(const operation *op, const range *operands)
{
    const range_type *type = op->type;
    if (range_is_varying(operands[0]) || type->precision % 8 != 0)
        return type->varying;
    irange_builder out;
    irange_begin(&out, type);
    apply_to_pieces(&out, op, operands[0], type->zero, add_byte_swaps);
    known_bits bits = irange_bits(operands[0]);
    return irange_finish_with_bits(
        &out, (known_bits){swapped(type, bits.ones), swapped(type, bits.unknown)});
}

range byte_swap_solve(const operation *op, unsigned which, range result, const range *operands)
{
    return range_intersect(operands[which], byte_swap_fold(op, &result));
}
