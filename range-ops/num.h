/* Exact integers of any size, so that each operator is written once for every width.

   A num whose magnitude is below about 2^124 is the C value itself.  A larger one is a tag that
   points to GMP limbs in an arena, and lies beyond every small value on the side of its sign.  So
   C's comparisons are right whenever one side is known to be small, as in `n < 0` or `n == 1`;
   everything else goes through these functions.  Bit operations act on two's complement. */
#ifndef RANGER_NUM_H
#define RANGER_NUM_H

#include "range-ops/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

__extension__ typedef __int128 num;

typedef enum { ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP, ROUND_NEAREST } rounding;

typedef enum {
    BIG_ADD,
    BIG_SUB,
    BIG_MUL,
    BIG_DIV,
    BIG_GCD,
    BIG_AND,
    BIG_OR,
    BIG_XOR,
    BIG_SHL,
    BIG_SHR,
    BIG_ROOT,
} big_operator;

enum { NUM_SMALL_BITS = 124 };

/* The slow paths, which take small values as well. */
__attribute__((cold)) num big_apply(arena *memory, big_operator code, num a, num b);
__attribute__((cold, pure)) int big_compare(num a, num b);
__attribute__((cold, pure)) unsigned big_bit_length(num n);

static inline bool num_is_small(num n)
{
    return (uint64_t)(n >> 64) + (UINT64_C(1) << 60) < (UINT64_C(1) << 61);
}

/* A null arena promises that operands and results are small, so that inlined code needs no test. */
static inline bool num_is_promised_small(const arena *memory)
{
    return __builtin_constant_p(!memory) && !memory;
}

static inline bool num_are_small(const arena *memory, num a, num b)
{
    return num_is_promised_small(memory) || (num_is_small(a) && num_is_small(b));
}

static inline bool num_lt(num a, num b)
{
    return __builtin_expect(num_is_small(a), 1) ? a < b : big_compare(a, b) < 0;
}

static inline bool num_le(num a, num b)
{
    return !num_lt(b, a);
}

static inline bool num_eq(num a, num b)
{
    return __builtin_expect(num_is_small(a), 1) ? a == b : big_compare(a, b) == 0;
}

static inline num num_min(num a, num b)
{
    return num_lt(a, b) ? a : b;
}

static inline num num_max(num a, num b)
{
    return num_lt(a, b) ? b : a;
}

static inline num num_add(arena *memory, num a, num b)
{
    if (num_are_small(memory, a, b) && num_are_small(memory, a + b, 0))
        return a + b;
    return big_apply(memory, BIG_ADD, a, b);
}

static inline num num_sub(arena *memory, num a, num b)
{
    if (num_are_small(memory, a, b) && num_are_small(memory, a - b, 0))
        return a - b;
    return big_apply(memory, BIG_SUB, a, b);
}

static inline num num_neg(arena *memory, num n)
{
    return num_sub(memory, 0, n);
}

static inline num num_abs(arena *memory, num n)
{
    return n < 0 ? num_neg(memory, n) : n;
}

static inline num num_and(arena *memory, num a, num b)
{
    return num_are_small(memory, a, b) ? a & b : big_apply(memory, BIG_AND, a, b);
}

static inline num num_or(arena *memory, num a, num b)
{
    return num_are_small(memory, a, b) ? a | b : big_apply(memory, BIG_OR, a, b);
}

static inline num num_xor(arena *memory, num a, num b)
{
    return num_are_small(memory, a, b) ? a ^ b : big_apply(memory, BIG_XOR, a, b);
}

static inline num num_not(arena *memory, num n)
{
    return num_are_small(memory, n, 0) ? ~n : big_apply(memory, BIG_SUB, -1, n);
}

/* The bits of A that B does not have. */
static inline num num_clear(arena *memory, num a, num b)
{
    return num_and(memory, a, num_not(memory, b));
}

static inline num num_mul(arena *memory, num a, num b)
{
    num product;
    if (a == (int64_t)a && b == (int64_t)b)
        product = (num)(int64_t)a * (int64_t)b;
    else if (!num_is_small(a) || !num_is_small(b) || __builtin_mul_overflow(a, b, &product))
        return big_apply(memory, BIG_MUL, a, b);
    return num_is_small(product) ? product : big_apply(memory, BIG_MUL, a, b);
}

/* B is not zero.  ROUND_NEAREST rounds halves away from zero. */
num num_div(arena *memory, num a, num b, rounding mode);
/* A minus B times num_div(A, B, MODE). */
num num_mod(arena *memory, num a, num b, rounding mode);
num num_gcd(arena *memory, num a, num b);
/* N is not negative.  Rounds down. */
num num_sqrt(arena *memory, num n);

static inline num num_shl(arena *memory, num n, unsigned count)
{
    if (count < NUM_SMALL_BITS && (n < 0 ? ~n : n) >> (NUM_SMALL_BITS - count) == 0)
        return n * ((num)1 << count);
    return big_apply(memory, BIG_SHL, n, count);
}

/* Rounds down. */
static inline num num_shr(arena *memory, num n, unsigned count)
{
    if (num_is_small(n))
        return n >> (count < NUM_SMALL_BITS ? count : (unsigned)NUM_SMALL_BITS);
    return big_apply(memory, BIG_SHR, n, count);
}

/* 2^COUNT - 1. */
static inline num num_ones(arena *memory, unsigned count)
{
    if (count < NUM_SMALL_BITS)
        return ((num)1 << count) - 1;
    return big_apply(memory, BIG_SUB, big_apply(memory, BIG_SHL, 1, count), 1);
}

/* N is not negative. */
static inline unsigned num_bit_length(num n)
{
    if (n >> 64 == 0)
        return n ? 64 - (unsigned)__builtin_clzll((uint64_t)n) : 0;
    return num_is_small(n) ? 128 - (unsigned)__builtin_clzll((uint64_t)(n >> 64))
                           : big_bit_length(n);
}

/* N, which is not negative, with every bit below its highest one set. */
static inline num num_smear(arena *memory, num n)
{
    if (n >> 64 == 0)
        return n ? UINT64_MAX >> __builtin_clzll((uint64_t)n) : 0;
    if (num_are_small(memory, n, 0))
        return (num)(UINT64_MAX >> __builtin_clzll((uint64_t)(n >> 64))) << 64 | UINT64_MAX;
    return num_ones(memory, big_bit_length(n));
}

/* N is not negative. */
unsigned num_popcount(num n);
/* N is not zero. */
unsigned num_ctz(num n);

/* To and from two's complement words, least significant first, the last one sign-extended. */
num num_from_words(arena *memory, const int64_t *words, unsigned count);
void num_to_words(num n, int64_t *words, unsigned count);
/* N, valid for as long as MEMORY is. */
num num_copy(arena *memory, num n);

void num_print(FILE *out, num n);
/* Without a prefix. */
void num_print_hex(FILE *out, num n);

#endif
