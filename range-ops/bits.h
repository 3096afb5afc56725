/* Arithmetic on known bits, in extended form: ONES and UNKNOWN are two's complement numbers whose
   signs stand for all the bits above.  So nothing here depends on a precision, and operands of
   different types mix. */
#ifndef RANGER_BITS_H
#define RANGER_BITS_H

#include "range-ops/range.h"

/* Bit operations and sums on types of up to 64 bits never need GMP.  So a function that takes an
   arena can have a FLATTENED wrapper that passes null, in which the tests for big numbers fold
   away. */
#define FLATTENED __attribute__((flatten, noinline))

static inline bool type_is_narrow(const range_type *type)
{
    return type->precision <= 64;
}

static inline known_bits bits_any(void)
{
    return (known_bits){0, -1};
}

static inline known_bits bits_constant(num value)
{
    return (known_bits){value, 0};
}

/* VALUE, except that the bits in UNKNOWN are unknown. */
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

static inline known_bits bits_and(arena *memory, known_bits a, known_bits b)
{
    num ones = num_and(memory, a.ones, b.ones);
    num possible = num_and(memory, bits_possible(memory, a), bits_possible(memory, b));
    return (known_bits){ones, num_xor(memory, possible, ones)};
}

static inline known_bits bits_or(arena *memory, known_bits a, known_bits b)
{
    num ones = num_or(memory, a.ones, b.ones);
    return (known_bits){ones, num_clear(memory, num_or(memory, a.unknown, b.unknown), ones)};
}

static inline known_bits bits_xor(arena *memory, known_bits a, known_bits b)
{
    return bits_except(memory, num_xor(memory, a.ones, b.ones),
                       num_or(memory, a.unknown, b.unknown));
}

/* A carry is known where it is the same in the sums with the fewest and with the most carries.  For
   0x0 + 011 these are 011 and 101: they differ in two bits, which leaves xx1. */
static inline known_bits bits_from_sums(arena *memory, num fewest, num most, known_bits a,
                                        known_bits b)
{
    num unknown = num_or(memory, a.unknown, b.unknown);
    return bits_except(memory, fewest, num_or(memory, unknown, num_xor(memory, fewest, most)));
}

static inline known_bits bits_add(arena *memory, known_bits a, known_bits b)
{
    num most = num_add(memory, bits_possible(memory, a), bits_possible(memory, b));
    return bits_from_sums(memory, num_add(memory, a.ones, b.ones), most, a, b);
}

static inline known_bits bits_sub(arena *memory, known_bits a, known_bits b)
{
    num fewest = num_sub(memory, a.ones, bits_possible(memory, b));
    return bits_from_sums(memory, fewest, num_sub(memory, bits_possible(memory, a), b.ones), a, b);
}

/* May know nothing past the lowest PRECISION bits. */
known_bits bits_mul(arena *memory, known_bits a, known_bits b, unsigned precision);
/* The bits of any X for which X * FACTOR agrees with the lowest PRECISION bits of PRODUCT.  FACTOR
   is not zero. */
known_bits bits_cofactor(arena *memory, known_bits product, num factor, unsigned precision);

/* Moves *VALUE up to the nearest number that BITS allow; false if there is none. */
static inline bool bits_round_up(arena *memory, known_bits bits, num *value)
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

/* Shrinks *PART until BITS allow both of its bounds; false if nothing is left. */
static inline bool bits_snap(arena *memory, known_bits bits, interval *part)
{
    if (!bits_round_up(memory, bits, &part->low) || num_lt(part->high, part->low))
        return false;
    num mirrored = num_not(memory, part->high);
    bits_round_up(memory, bits_not(memory, bits), &mirrored);
    part->high = num_not(memory, mirrored);
    return true;
}

#endif
