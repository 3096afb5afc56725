#include "range-ops/bits.h"

/* Past this many set bits in a constant factor, its partial products overlap too much to help. */
enum { MAX_PARTIAL_PRODUCTS = 8 };

/* FACTOR is positive. */
static known_bits sum_of_partial_products(arena *memory, known_bits a, num factor)
{
    if (num_and(memory, factor, num_sub(memory, factor, 1)) == 0)
        return bits_shl(memory, a, num_ctz(factor));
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
