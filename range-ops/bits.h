/* Arithmetic on known bits, in extended form: ONES and UNKNOWN are two's complement numbers whose
   signs stand for all the bits above.  So nothing here depends on a precision, and operands of
   different types mix. */
#ifndef RANGER_BITS_H
#define RANGER_BITS_H

#include "range-ops/range.h"

static inline known_bits bits_any(void)
{
    return (known_bits){0, -1};
}

static inline known_bits bits_constant(num value)
{
    return (known_bits){value, 0};
}

/* VALUE, but for the bits in UNKNOWN. */
static inline known_bits bits_except(arena *memory, num value, num unknown)
{
    return (known_bits){num_clear(memory, value, unknown), unknown};
}

/* What the values from LOW to HIGH have in common. */
static inline known_bits bits_between(arena *memory, num low, num high)
{
    num differing = num_xor(memory, low, high);
    return differing < 0 ? bits_any() : bits_except(memory, low, num_smear(memory, differing));
}

/* The bits of the value converted to TYPE. */
static inline known_bits bits_wrap(const range_type *type, known_bits bits)
{
    return (known_bits){type_wrap(type, bits.ones), type_wrap(type, bits.unknown)};
}

/* The bits that may be set. */
static inline num bits_possible(arena *memory, known_bits bits)
{
    return num_or(memory, bits.ones, bits.unknown);
}

static inline bool bits_allow(arena *memory, known_bits bits, num value)
{
    return num_eq(num_clear(memory, value, bits.unknown), bits.ones);
}

/* Whether A knows all that B does. */
static inline bool bits_within(arena *memory, known_bits a, known_bits b)
{
    return num_clear(memory, a.unknown, b.unknown) == 0 && bits_allow(memory, b, a.ones);
}

static inline known_bits bits_join(arena *memory, known_bits a, known_bits b)
{
    num unknown = num_or(memory, a.unknown, b.unknown);
    return (known_bits){num_and(memory, a.ones, b.ones),
                        num_or(memory, unknown, num_xor(memory, a.ones, b.ones))};
}

static inline bool bits_conflict(arena *memory, known_bits a, known_bits b)
{
    num unknown = num_or(memory, a.unknown, b.unknown);
    return num_clear(memory, num_xor(memory, a.ones, b.ones), unknown) != 0;
}

/* A and B do not conflict. */
static inline known_bits bits_meet(arena *memory, known_bits a, known_bits b)
{
    return (known_bits){num_or(memory, a.ones, b.ones), num_and(memory, a.unknown, b.unknown)};
}

static inline known_bits bits_not(arena *memory, known_bits bits)
{
    return (known_bits){num_not(memory, bits_possible(memory, bits)), bits.unknown};
}

static inline known_bits bits_shl(arena *memory, known_bits bits, unsigned count)
{
    return (known_bits){num_shl(memory, bits.ones, count), num_shl(memory, bits.unknown, count)};
}

static inline known_bits bits_shr(arena *memory, known_bits bits, unsigned count)
{
    return (known_bits){num_shr(memory, bits.ones, count), num_shr(memory, bits.unknown, count)};
}

/* Forgets all but the lowest COUNT bits. */
static inline known_bits bits_keep_low(arena *memory, known_bits bits, unsigned count)
{
    num high = num_not(memory, num_ones(memory, count));
    return bits_except(memory, bits.ones, num_or(memory, bits.unknown, high));
}

/* How many of the lowest bits are known, up to LIMIT. */
static inline unsigned bits_low_known(known_bits bits, unsigned limit)
{
    unsigned count = bits.unknown == 0 ? limit : num_ctz(bits.unknown);
    return count < limit ? count : limit;
}

/* How many of the lowest bits are known to be zero, up to LIMIT. */
static inline unsigned bits_low_zeros(arena *memory, known_bits bits, unsigned limit)
{
    return bits_low_known((known_bits){0, bits_possible(memory, bits)}, limit);
}

known_bits bits_and(arena *memory, known_bits a, known_bits b);
known_bits bits_or(arena *memory, known_bits a, known_bits b);
known_bits bits_xor(arena *memory, known_bits a, known_bits b);
known_bits bits_add(arena *memory, known_bits a, known_bits b);
known_bits bits_sub(arena *memory, known_bits a, known_bits b);
/* May know nothing past the lowest PRECISION bits. */
known_bits bits_mul(arena *memory, known_bits a, known_bits b, unsigned precision);
/* The bits of any X for which X * FACTOR agrees with the lowest PRECISION bits of PRODUCT.  FACTOR
   is not zero. */
known_bits bits_cofactor(arena *memory, known_bits product, num factor, unsigned precision);

/* Moves *VALUE up to the nearest number that BITS allow; false if there is none. */
bool bits_round_up(arena *memory, known_bits bits, num *value);
/* Shrinks *PART until BITS allow both of its bounds; false if nothing is left. */
bool bits_snap(arena *memory, known_bits bits, interval *part);

#endif
