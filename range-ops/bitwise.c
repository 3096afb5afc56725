/* And, or, exclusive or and complement.  Bounds take a fixed number of steps at any width. */
#include "range-ops/operators.h"

static range complement_of(range r)
{
    if (range_is_varying(r))
        return r;
    arena *memory = type_arena(r->type);
    irange_builder out;
    irange_begin(&out, r->type);
    for (unsigned i = r->count; i-- > 0;) {
        interval part = complemented(memory, &r->parts[i]);
        irange_add_wrapped(&out, part.low, part.high);
    }
    return r->has_bits ? irange_finish_with_bits(&out, bits_not(memory, r->bits))
                       : irange_finish(&out);
}

range complement_fold(const operation *op, const range *operands)
{
    return irange_cast(complement_of(operands[0]), op->type);
}

range complement_solve(const operation *op, unsigned which, range result, const range *operands)
{
    (void)op;
    range operand = operands[which];
    return range_intersect(operand, irange_cast(complement_of(result), operand->type));
}

/* The bits below the prefix that the values of A, which has one sign, share. */
static num free_bits(arena *memory, const interval *a)
{
    return num_smear(memory, num_xor(memory, a->low, a->high));
}

/* The least X & Y, for intervals of one sign each.  Where both lower bounds lack a free bit, one of
   them can set it at no cost and clear all below: [0101, 1001] & [0011, 0011] is least at 1000. */
static num least_and(arena *memory, const interval *a, const interval *b)
{
    num free = num_or(memory, free_bits(memory, a), free_bits(memory, b));
    num spare = num_clear(memory, free, num_or(memory, a->low, b->low));
    return num_clear(memory, num_and(memory, a->low, b->low), num_smear(memory, spare));
}

/* The greatest X & Y.  An upper bound can give up a free bit that the other lacks, and set all
   below; the one that can do so higher up does. */
static num greatest_and(arena *memory, const interval *a, const interval *b)
{
    num spare_a = num_and(memory, num_clear(memory, a->high, b->high), free_bits(memory, a));
    num spare_b = num_and(memory, num_clear(memory, b->high, a->high), free_bits(memory, b));
    if (num_lt(spare_a, spare_b))
        return num_and(memory, a->high, num_or(memory, b->high, num_smear(memory, spare_b)));
    return num_and(memory, b->high, num_or(memory, a->high, num_smear(memory, spare_a)));
}

static interval bitwise_bounds(arena *memory, opcode code, const interval *a, const interval *b)
{
    if (code == OP_AND)
        return (interval){least_and(memory, a, b), greatest_and(memory, a, b)};
    interval not_a = complemented(memory, a), not_b = complemented(memory, b);
    if (code == OP_OR)
        return (interval){num_not(memory, greatest_and(memory, &not_a, &not_b)),
                          num_not(memory, least_and(memory, &not_a, &not_b))};
    num differing = num_or(memory, least_and(memory, a, &not_b), least_and(memory, &not_a, b));
    num agreeing = num_or(memory, least_and(memory, a, b), least_and(memory, &not_a, &not_b));
    return (interval){differing, num_not(memory, agreeing)};
}

static num bitwise_value(arena *memory, opcode code, num a, num b)
{
    return code == OP_AND  ? num_and(memory, a, b)
           : code == OP_OR ? num_or(memory, a, b)
                           : num_xor(memory, a, b);
}

/* Returns the number of BOUNDS: one for each combination of signs. */
static unsigned bounds_by_sign(arena *memory, opcode code, const interval *a, const interval *b,
                               interval *bounds)
{
    if (is_point(a) && is_point(b)) {
        bounds->low = bounds->high = bitwise_value(memory, code, a->low, b->low);
        return 1;
    }
    interval left[2], right[2];
    unsigned left_count = split_by_sign(a, 0, left), right_count = split_by_sign(b, 0, right);
    for (unsigned i = 0; i < left_count; i++)
        for (unsigned j = 0; j < right_count; j++)
            *bounds++ = bitwise_bounds(memory, code, &left[i], &right[j]);
    return left_count * right_count;
}

FLATTENED static unsigned narrow_bounds(opcode code, const interval *a, const interval *b,
                                        interval *bounds)
{
    return bounds_by_sign(NULL, code, a, b, bounds);
}

static unsigned pair_bounds(const operation *op, const interval *a, const interval *b,
                            interval *bounds)
{
    return type_is_narrow(op->type) ? narrow_bounds(op->code, a, b, bounds)
                                    : bounds_by_sign(type_arena(op->type), op->code, a, b, bounds);
}

static void add_bitwise(irange_builder *out, const operation *op, const interval *a,
                        const interval *b)
{
    interval bounds[4];
    for (unsigned i = 0, count = pair_bounds(op, a, b, bounds); i < count; i++)
        irange_insert(out, bounds[i].low, bounds[i].high);
}

static range logical_fold(const operation *op, range a, range b)
{
    if (op->code == OP_XOR && !(irange_is_constant(a) && irange_is_constant(b)))
        return irange_between(op->type, 0, 1);
    arena *memory = type_arena(op->type);
    return irange_between(op->type, bitwise_value(memory, op->code, irange_low(a), irange_low(b)),
                          bitwise_value(memory, op->code, irange_high(a), irange_high(b)));
}

/* Whether R is the constant 2^N - 1, with which an and is a conversion to N bits. */
static bool is_low_mask(range r)
{
    num mask = irange_low(r);
    return irange_is_constant(r) && mask > 0 && num_eq(mask, num_smear(type_arena(r->type), mask));
}

static const range_type *type_of_mask(range mask)
{
    return type_integer(mask->type->pool, num_bit_length(irange_low(mask)), false);
}

/* Whether MASK is 2^N - 1 and R spans at most about 2^(N+1) values, so that R's intervals still say
   something about its low N bits. */
static bool is_short_for_mask(range r, range mask)
{
    arena *memory = type_arena(r->type);
    return is_low_mask(mask) &&
           num_le(num_shr(memory, num_sub(memory, irange_high(r), irange_low(r)), 1),
                  irange_low(mask));
}

/* Whether combining with a value of bits B leaves any value of bits A as it is. */
static bool changes_nothing(arena *memory, opcode code, known_bits a, known_bits b)
{
    if (code == OP_AND)
        return num_clear(memory, bits_possible(memory, a), b.ones) == 0;
    return num_clear(memory, bits_possible(memory, b), code == OP_OR ? a.ones : 0) == 0;
}

/* `a ^ b` is 0 only if a equals b, and is b only if a is 0. */
static range exclude_identities(range result, range a, range b)
{
    if (!irange_overlaps(a, b))
        result = irange_without(result, 0);
    if (irange_is_constant(b) && !irange_contains(a, 0))
        result = irange_without(result, irange_low(b));
    return result;
}

range bitwise_fold(const operation *op, const range *operands)
{
    bool swaps = irange_is_constant(operands[0]);
    range a = operands[swaps], b = operands[!swaps];
    if (irange_is_truth_value(a) && irange_is_truth_value(b))
        return logical_fold(op, a, b);
    if (range_is_varying(a) && (op->code == OP_XOR || range_is_varying(b)))
        return a;
    if (range_is_varying(a) && op->code == OP_AND && is_low_mask(b))
        return irange_between(op->type, 0, irange_low(b));

    arena *memory = type_arena(op->type);
    known_bits left = irange_extended_bits(a), right = irange_extended_bits(b);
    if (changes_nothing(memory, op->code, left, right))
        return a;
    if (changes_nothing(memory, op->code, right, left))
        return b;
    if (op->code == OP_AND && is_short_for_mask(a, b))
        return irange_cast(irange_cast(a, type_of_mask(b)), op->type);

    irange_builder out;
    irange_begin(&out, op->type);
    if (range_is_varying(a) && irange_is_constant(b))
        irange_insert(&out, op->type->min, op->type->max);
    else
        apply_to_pieces(&out, op, a, b, add_bitwise);
    if (op->code == OP_AND)
        return irange_finish_with_bits(&out, bits_and(memory, left, right));
    if (op->code == OP_OR)
        return irange_finish_with_bits(&out, bits_or(memory, left, right));
    return exclude_identities(irange_finish_with_bits(&out, bits_xor(memory, left, right)), a, b);
}

/* The values x for which `x & MASK` can be in RESULT, which has no bit outside the mask.  Each is
   the result plus some of the bits that the mask may lack. */
static range unmasked(range result, known_bits mask)
{
    const range_type *type = result->type;
    arena *memory = type_arena(type);
    num hidden = num_clear(memory, type->max, mask.ones);
    bool hides_sign = type->is_signed && mask.ones >= 0;
    irange_builder out;
    irange_begin(&out, type);
    for (unsigned i = 0; i < result->count; i++) {
        interval sides[2];
        for (unsigned j = 0, count = split_by_sign(&result->parts[i], 0, sides); j < count; j++) {
            num low = sides[j].low;
            num high = num_min(num_add(memory, sides[j].high, hidden), low < 0 ? -1 : type->max);
            if (hides_sign && low >= 0)
                irange_insert(&out, num_add(memory, low, type->min),
                              num_add(memory, high, type->min));
            irange_insert(&out, low, high);
        }
    }
    known_bits seen = irange_extended_bits(result);
    num unknown = num_or(memory, seen.unknown, num_not(memory, mask.ones));
    return irange_finish_with_bits(&out,
                                   (known_bits){seen.ones, num_clear(memory, unknown, seen.ones)});
}

static range solve_and(range result, range operand, range other)
{
    arena *memory = type_arena(operand->type);
    if (is_short_for_mask(operand, other)) {
        operation narrowing = {type_of_mask(other), OP_CONVERT, OVERFLOW_WRAPS};
        range low_bits = irange_cast(irange_clamp(result, 0, irange_low(other)), narrowing.type);
        return op_solve(&narrowing, 0, low_bits, &operand);
    }
    known_bits mask = irange_extended_bits(other);
    result = irange_with_bits(result, bits_and(memory, irange_extended_bits(operand), mask));
    return range_is_empty(result) ? result : range_intersect(operand, unmasked(result, mask));
}

static range logical_solve(const operation *op, range result, range operand, range other)
{
    arena *memory = type_arena(op->type);
    bool allows[2];
    for (int value = 0; value <= 1; value++)
        allows[value] =
            irange_contains(result, bitwise_value(memory, op->code, value, irange_low(other))) ||
            irange_contains(result, bitwise_value(memory, op->code, value, irange_high(other)));
    return irange_clamp(operand, !allows[0], allows[1]);
}

range bitwise_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which], other = operands[1 - which];
    if (range_is_varying(result))
        return operand;
    if (irange_is_truth_value(operand) && irange_is_truth_value(other))
        return logical_solve(op, result, operand, other);
    if (op->code == OP_AND)
        return solve_and(result, operand, other);
    if (op->code == OP_XOR)
        return range_intersect(operand, bitwise_fold(op, (range[]){result, other}));
    if (result == op->type->zero)
        return irange_contains(other, 0) ? range_intersect(operand, result) : op->type->empty;
    range flipped = solve_and(complement_of(result), complement_of(operand), complement_of(other));
    return range_intersect(operand, complement_of(flipped));
}
