/* Operators that count bits.  They read their operand as unsigned, but for OP_CLRSB. */
#include "range-ops/operators.h"

static range as_counted(opcode code, range r)
{
    return irange_cast(r, type_integer(r->type->pool, r->type->precision, code == OP_CLRSB));
}

/* The count for zero. */
static range count_of_zero(const operation *op, const range *operands)
{
    if (op->code == OP_CLRSB)
        return op->type->empty;
    return op_is_bit_scan(op->code) ? operands[1] : op->type->zero;
}

static interval leading_zeros(unsigned width, const interval *part)
{
    return (interval){width - num_bit_length(part->high), width - num_bit_length(part->low)};
}

static interval trailing_zeros(arena *memory, const interval *part, known_bits bits)
{
    num changing = num_xor(memory, num_sub(memory, part->low, 1), part->high);
    unsigned most = num_bit_length(changing) - 1;
    if (bits.ones != 0 && num_ctz(bits.ones) < most)
        most = num_ctz(bits.ones);
    return (interval){bits_low_zeros(memory, bits, most), most};
}

static interval set_bits(arena *memory, const interval *part, known_bits bits)
{
    num all = bits_possible(memory, bits);
    return (interval){num_popcount(bits.ones) + !num_eq(part->low, bits.ones),
                      num_popcount(all) - !num_eq(part->high, all)};
}

/* The counts of the values of R in PART, which has one sign, and no zero unless for OP_CLRSB. */
static interval counts_in(opcode code, range r, interval part)
{
    arena *memory = type_arena(r->type);
    unsigned precision = r->type->precision;
    known_bits bits =
        bits_meet(memory, bits_between(memory, part.low, part.high), irange_stated_bits(r));
    interval counts;
    switch (code) {
    case OP_CLZ:
        return leading_zeros(precision, &part);
    case OP_LOG2:
        return (interval){num_bit_length(part.low) - 1, num_bit_length(part.high) - 1};
    case OP_CLRSB:
        part = part.low < 0 ? complemented(memory, &part) : part;
        return leading_zeros(precision - 1, &part);
    case OP_CTZ:
        return trailing_zeros(memory, &part, bits);
    case OP_FFS:
        counts = trailing_zeros(memory, &part, bits);
        return (interval){counts.low + 1, counts.high + 1};
    case OP_POPCOUNT:
        return set_bits(memory, &part, bits);
    default:
        counts = set_bits(memory, &part, bits);
        return is_point(&counts) ? (interval){counts.low & 1, counts.low & 1} : (interval){0, 1};
    }
}

range bit_count_fold(const operation *op, const range *operands)
{
    range r = as_counted(op->code, operands[0]);
    irange_builder out;
    irange_begin(&out, op->type);
    for (unsigned i = 0; i < r->count; i++) {
        interval sides[2];
        unsigned count = split_by_sign(&r->parts[i], op->code != OP_CLRSB, sides);
        for (unsigned j = 0; j < count; j++) {
            if (r->has_bits && !bits_snap(type_arena(r->type), r->bits, &sides[j]))
                continue;
            interval counts = counts_in(op->code, r, sides[j]);
            irange_add_wrapped(&out, counts.low, counts.high);
        }
    }
    range counts = irange_finish(&out);
    return irange_contains(r, 0) ? range_union(counts, count_of_zero(op, operands)) : counts;
}

/* The numbers of WIDTH bits that have from FEWEST to MOST leading zeros. */
static interval with_leading_zeros(arena *memory, unsigned width, unsigned fewest, unsigned most)
{
    return (interval){most < width ? num_shl(memory, 1, width - most - 1) : 0,
                      num_ones(memory, width - fewest)};
}

/* The values of R with from FEWEST to MOST trailing zeros, and perhaps with more. */
static range with_trailing_zeros(range r, unsigned fewest, unsigned most)
{
    arena *memory = type_arena(r->type);
    known_bits lowest = bits_constant(num_shl(memory, 1, fewest));
    return irange_with_bits(r, bits_keep_low(memory, lowest, fewest + (fewest == most)));
}

static range with_set_bits(range r, unsigned fewest, unsigned most)
{
    arena *memory = type_arena(r->type);
    known_bits bits = irange_extended_bits(r);
    num all = bits_possible(memory, bits);
    if (most < num_popcount(bits.ones) || fewest > num_popcount(all))
        return r->type->empty;
    if (most == num_popcount(bits.ones))
        return irange_clamp(r, bits.ones, bits.ones);
    if (fewest == num_popcount(all))
        return irange_clamp(r, all, all);
    return irange_clamp(r, num_ones(memory, fewest),
                        num_shl(memory, num_ones(memory, most), r->type->precision - most));
}

/* The values of R, which is not empty, whose count can be from FEWEST to MOST. */
static range with_counts(opcode code, range r, unsigned fewest, unsigned most)
{
    arena *memory = type_arena(r->type);
    interval part, mirror;
    switch (code) {
    case OP_CLZ:
        part = with_leading_zeros(memory, r->type->precision, fewest, most);
        return irange_clamp(r, part.low, part.high);
    case OP_LOG2:
        return irange_clamp(r, num_shl(memory, 1, fewest), num_ones(memory, most + 1));
    case OP_CLRSB:
        part = with_leading_zeros(memory, r->type->precision - 1, fewest, most);
        mirror = complemented(memory, &part);
        return range_union(irange_clamp(r, mirror.low, mirror.high),
                           irange_clamp(r, part.low, part.high));
    case OP_CTZ:
        return with_trailing_zeros(r, fewest, most);
    case OP_FFS:
        return with_trailing_zeros(r, fewest - 1, most - 1);
    case OP_POPCOUNT:
        return with_set_bits(r, fewest, most);
    default:
        return r;
    }
}

/* The values that give a count in RESULT, leaving out a zero that count_of_zero deals with. */
static range solve_counted(opcode code, range result, range operand)
{
    range r = as_counted(code, operand);
    if (code != OP_CLRSB)
        r = irange_without(r, 0);
    if (range_is_empty(r))
        return r;
    bool from_one = code == OP_FFS || code == OP_POPCOUNT;
    interval possible = {from_one, code == OP_PARITY ? 1 : r->type->precision - !from_one};
    irange_builder counts;
    exact_results(&counts, result, true, possible);
    range found = r->type->empty;
    for (unsigned i = 0; i < counts.count; i++)
        found = range_union(found, with_counts(code, r, (unsigned)counts.parts[i].low,
                                               (unsigned)counts.parts[i].high));
    return found;
}

range bit_count_solve(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[0];
    range found = irange_cast(solve_counted(op->code, result, operand), operand->type);
    if (which == 1 && !range_is_empty(found))
        return operands[1];
    if (which == 1)
        return irange_contains(operand, 0) ? range_intersect(operands[1], result) : op->type->empty;
    if (irange_overlaps(count_of_zero(op, operands), result))
        found = range_union(found, operand->type->zero);
    return range_intersect(operand, found);
}
