#include "range-ops/bits.h"

/* Past this many set bits in a constant factor, its partial products overlap too much to help. */
enum { MAX_PARTIAL_PRODUCTS = 8 };

known_bits bits_and(arena *memory, known_bits a, known_bits b)
{
    num ones = num_and(memory, a.ones, b.ones);
    num possible = num_and(memory, bits_possible(memory, a), bits_possible(memory, b));
    return (known_bits){ones, num_xor(memory, possible, ones)};
}

known_bits bits_or(arena *memory, known_bits a, known_bits b)
{
    num ones = num_or(memory, a.ones, b.ones);
    return (known_bits){ones, num_clear(memory, num_or(memory, a.unknown, b.unknown), ones)};
}

known_bits bits_xor(arena *memory, known_bits a, known_bits b)
{
    return bits_except(memory, num_xor(memory, a.ones, b.ones),
                       num_or(memory, a.unknown, b.unknown));
}

/* A carry is known where it is the same in the sums with the fewest and with the most carries.  For
   0x0 + 011 these are 011 and 101: they differ in two bits, which leaves xx1. */
static known_bits from_extreme_sums(arena *memory, num fewest, num most, known_bits a, known_bits b)
{
    num unknown = num_or(memory, a.unknown, b.unknown);
    return bits_except(memory, fewest, num_or(memory, unknown, num_xor(memory, fewest, most)));
}

known_bits bits_add(arena *memory, known_bits a, known_bits b)
{
    num most = num_add(memory, bits_possible(memory, a), bits_possible(memory, b));
    return from_extreme_sums(memory, num_add(memory, a.ones, b.ones), most, a, b);
}

known_bits bits_sub(arena *memory, known_bits a, known_bits b)
{
    num fewest = num_sub(memory, a.ones, bits_possible(memory, b));
    return from_extreme_sums(memory, fewest, num_sub(memory, bits_possible(memory, a), b.ones), a,
                             b);
}

/* FACTOR is positive. */
static known_bits sum_of_partial_products(arena *memory, known_bits a, num factor)
{
    known_bits sum = bits_constant(num_mul(memory, a.ones, factor));
    known_bits varying = {0, a.unknown};
    for (; factor != 0; factor = num_and(memory, factor, num_sub(memory, factor, 1)))
        sum = bits_add(memory, sum, bits_shl(memory, varying, num_ctz(factor)));
    return sum;
}

static bool is_sparse_constant(known_bits bits)
{
    return bits.unknown == 0 && bits.ones > 0 && num_popcount(bits.ones) <= MAX_PARTIAL_PRODUCTS;
}

known_bits bits_mul(arena *memory, known_bits a, known_bits b, unsigned precision)
{
    if (is_sparse_constant(b))
        return sum_of_partial_products(memory, a, b.ones);
    if (is_sparse_constant(a))
        return sum_of_partial_products(memory, b, a.ones);
    /* The lowest unknown bit of one factor is moved up by the trailing zeros of the other. */
    unsigned by_a = bits_low_known(a, precision) + bits_low_zeros(memory, b, precision);
    unsigned by_b = bits_low_known(b, precision) + bits_low_zeros(memory, a, precision);
    unsigned known = by_a < by_b ? by_a : by_b;
    return bits_keep_low(memory, bits_constant(num_mul(memory, a.ones, b.ones)),
                         known < precision ? known : precision);
}

/* The inverse of ODD modulo 2^COUNT.  Each of Newton's steps doubles the number of right bits. */
static num inverse_of(arena *memory, num odd, unsigned count)
{
    num inverse = 1;
    for (unsigned right = 1; right < count; right *= 2) {
        num mask = num_ones(memory, 2 * right);
        num correction = num_sub(memory, 2, num_mul(memory, num_and(memory, odd, mask), inverse));
        inverse = num_and(memory, num_mul(memory, inverse, correction), mask);
    }
    return inverse;
}

known_bits bits_cofactor(arena *memory, known_bits product, num factor, unsigned precision)
{
    unsigned zeros = num_ctz(factor);
    known_bits shifted = bits_shr(memory, bits_keep_low(memory, product, precision), zeros);
    num odd = num_shr(memory, factor, zeros);
    if (odd == 1)
        return shifted;
    unsigned known = bits_low_known(shifted, precision);
    num low = num_mul(memory, shifted.ones, inverse_of(memory, odd, known));
    return bits_keep_low(memory, bits_constant(low), known);
}

bool bits_round_up(arena *memory, known_bits bits, num *value)
{
    num wrong = num_xor(memory, num_clear(memory, *value, bits.unknown), bits.ones);
    if (wrong == 0)
        return true;
    /* Above the highest wrong bit the value stays, and below it becomes as low as it can. */
    num lower = wrong < 0 ? -1 : num_smear(memory, wrong);
    num free = num_clear(memory, bits.unknown, lower);
    num next = num_or(memory, num_and(memory, *value, free), bits.ones);
    if (num_lt(next, *value)) {
        /* That bit had to be cleared, so count up by one in the unknown bits above it. */
        num carried = num_add(memory, num_or(memory, *value, num_not(memory, free)), 1);
        next = num_or(memory, num_and(memory, carried, free), bits.ones);
        if (num_lt(next, *value))
            return false;
    }
    *value = next;
    return true;
}

bool bits_snap(arena *memory, known_bits bits, interval *part)
{
    if (!bits_round_up(memory, bits, &part->low) || num_lt(part->high, part->low))
        return false;
    num mirrored = num_not(memory, part->high);
    bits_round_up(memory, bits_not(memory, bits), &mirrored);
    part->high = num_not(memory, mirrored);
    return true;
}
