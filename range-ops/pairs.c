/* Applies an operator to its operands piece by piece: to pairs of intervals, or to single
   values. */
#include "range-ops/operators.h"

/* An interval of at most this many values is split into them.  If the other operand is a constant,
   the limit is MAX_TRIED_VALUES. */
enum { MAX_SPLIT_VALUES = 4 };

void apply_to_pairs(irange_builder *out, const operation *op, interval_list a, interval_list b,
                    pair_rule *rule)
{
    interval hull;
    if (a.count * b.count > MAX_PAIRS) {
        interval_list *shorter = a.count < b.count ? &a : &b;
        hull = (interval){shorter->parts[0].low, shorter->parts[shorter->count - 1].high};
        *shorter = (interval_list){&hull, 1};
    }
    for (unsigned i = 0; i < a.count; i++)
        for (unsigned j = 0; j < b.count; j++)
            rule(out, op, &a.parts[i], &b.parts[j]);
}

/* Whether R has at most LIMIT values in PART, as far as that is quick to see. */
static bool is_tiny(range r, const interval *part, unsigned limit)
{
    arena *memory = type_arena(r->type);
    if (num_sub(memory, part->high, part->low) < limit)
        return true;
    return r->has_bits && r->bits.unknown > 0 &&
           num_popcount(r->bits.unknown) < num_bit_length(limit);
}

/* The parts of R, with those of at most LIMIT values split for as long as each piece can be paired
   with PARTNERS others. */
static interval_list split_tiny_parts(range r, unsigned limit, unsigned partners, interval *pieces)
{
    if (r->count == 1 && (is_point(r->parts) || !is_tiny(r, r->parts, limit)))
        return parts_of(r);
    arena *memory = type_arena(r->type);
    unsigned count = 0;
    for (unsigned i = 0; i < r->count; i++) {
        interval rest = r->parts[i];
        if (is_tiny(r, &rest, limit))
            while (!is_point(&rest) && (count + r->count - i + 1) * partners <= MAX_PAIRS) {
                pieces[count++] = (interval){rest.low, rest.low};
                rest.low = num_add(memory, rest.low, 1);
                if (r->has_bits)
                    bits_round_up(memory, r->bits, &rest.low);
            }
        pieces[count++] = rest;
    }
    return (interval_list){pieces, count};
}

static unsigned split_limit(range other)
{
    return irange_is_constant(other) ? MAX_TRIED_VALUES : MAX_SPLIT_VALUES;
}

void apply_to_pieces(irange_builder *out, const operation *op, range a, range b, pair_rule *rule)
{
    interval a_pieces[MAX_PAIRS], b_pieces[MAX_PAIRS];
    interval_list right = split_tiny_parts(b, split_limit(a), a->count, b_pieces);
    interval_list left = split_tiny_parts(a, split_limit(b), right.count, a_pieces);
    apply_to_pairs(out, op, left, right, rule);
}

range solve_by_trial(const operation *op, unsigned which, range result, const range *operands)
{
    range operand = operands[which];
    interval pieces[MAX_PAIRS];
    interval_list values =
        split_tiny_parts(operand, MAX_TRIED_VALUES, MAX_PAIRS / MAX_TRIED_VALUES, pieces);
    for (unsigned i = 0; i < values.count; i++)
        if (!is_point(&values.parts[i]))
            return operand;

    range trial[MAX_ARITY];
    for (unsigned i = 0; i < op_arity(op->code); i++)
        trial[i] = operands[i];
    irange_builder kept;
    irange_begin(&kept, operand->type);
    for (unsigned i = 0; i < values.count; i++) {
        num value = values.parts[i].low;
        trial[which] = irange_constant(operand->type, value);
        if (irange_overlaps(op_fold(op, trial), result))
            irange_insert(&kept, value, value);
    }
    return range_intersect(operand, irange_finish(&kept));
}
