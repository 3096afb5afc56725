#include "range-ops/num.h"

#include <gmp.h>

_Static_assert(GMP_NUMB_BITS == 64, "a limb is one word");

/* The high word of a big num; its low word is the address of a big_record. */
#define BIG_TAG (INT64_C(1) << 62)
#define WORD_BASE ((num)1 << 64)

typedef struct big_record {
    /* Negative for a negative number, as in GMP. */
    mp_size_t size;
    mp_limb_t limbs[];
} big_record;

/* Lets GMP read a num in place. */
typedef struct gmp_view {
    mpz_t value;
    mp_limb_t limbs[2];
} gmp_view;

static mpz_srcptr view_of(gmp_view *view, num n)
{
    if (!num_is_small(n)) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is stored in the number.
        const big_record *record = (const big_record *)(uintptr_t)n;
        return mpz_roinit_n(view->value, record->limbs, record->size);
    }
    num magnitude = n < 0 ? -n : n;
    view->limbs[0] = (mp_limb_t)magnitude;
    view->limbs[1] = (mp_limb_t)(magnitude >> 64);
    return mpz_roinit_n(view->value, view->limbs, n < 0 ? -2 : 2);
}

static num from_gmp(arena *memory, mpz_srcptr value)
{
    size_t size = mpz_size(value);
    int sign = mpz_sgn(value);
    if (size <= 2 && mpz_getlimbn(value, 1) < (mp_limb_t)BIG_TAG) {
        num n = sign * (mpz_getlimbn(value, 1) * WORD_BASE + mpz_getlimbn(value, 0));
        if (num_is_small(n))
            return n;
    }
    big_record *record = arena_alloc(memory, sizeof *record + size * sizeof(mp_limb_t));
    record->size = sign * (mp_size_t)size;
    for (size_t i = 0; i < size; i++)
        record->limbs[i] = mpz_getlimbn(value, (mp_size_t)i);
    return sign * (BIG_TAG * WORD_BASE) + (uintptr_t)record;
}

/* Clears VALUE. */
static num take_from_gmp(arena *memory, mpz_ptr value)
{
    num n = from_gmp(memory, value);
    mpz_clear(value);
    return n;
}

num big_apply(arena *memory, big_operator code, num a, num b)
{
    static void (*const binary[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [BIG_ADD] = mpz_add, [BIG_SUB] = mpz_sub, [BIG_MUL] = mpz_mul, [BIG_DIV] = mpz_tdiv_q,
        [BIG_GCD] = mpz_gcd, [BIG_AND] = mpz_and, [BIG_OR] = mpz_ior,  [BIG_XOR] = mpz_xor,
    };
    gmp_view left, right;
    mpz_t result;
    mpz_init(result);
    if (code == BIG_SHL)
        mpz_mul_2exp(result, view_of(&left, a), (mp_bitcnt_t)b);
    else if (code == BIG_SHR)
        mpz_fdiv_q_2exp(result, view_of(&left, a), (mp_bitcnt_t)b);
    else if (code == BIG_ROOT)
        mpz_root(result, view_of(&left, a), (unsigned long)b);
    else
        binary[code](result, view_of(&left, a), view_of(&right, b));
    return take_from_gmp(memory, result);
}

int big_compare(num a, num b)
{
    gmp_view left, right;
    return mpz_cmp(view_of(&left, a), view_of(&right, b));
}

unsigned big_bit_length(num n)
{
    gmp_view view;
    return n ? (unsigned)mpz_sizeinbase(view_of(&view, n), 2) : 0;
}

static num truncated_quotient(arena *memory, num a, num b)
{
    if (!num_is_small(a) || !num_is_small(b))
        return big_apply(memory, BIG_DIV, a, b);
    num dividend = a < 0 ? -a : a, divisor = b < 0 ? -b : b;
    num quotient =
        (dividend | divisor) >> 64 ? dividend / divisor : (uint64_t)dividend / (uint64_t)divisor;
    if ((a < 0) != (b < 0))
        return -quotient;
    return num_is_small(quotient) ? quotient : big_apply(memory, BIG_DIV, a, b);
}

num num_div(arena *memory, num a, num b, rounding mode)
{
    num quotient = truncated_quotient(memory, a, b);
    int outwards = (a < 0) != (b < 0) ? -1 : 1;
    if (mode == ROUND_TO_ZERO || mode == (outwards < 0 ? ROUND_UP : ROUND_DOWN))
        return quotient;
    num rest = num_abs(memory, num_sub(memory, a, num_mul(memory, quotient, b)));
    bool moves =
        mode == ROUND_NEAREST ? num_le(num_abs(memory, b), num_add(memory, rest, rest)) : rest != 0;
    return moves ? num_add(memory, quotient, outwards) : quotient;
}

num num_mod(arena *memory, num a, num b, rounding mode)
{
    return num_sub(memory, a, num_mul(memory, b, num_div(memory, a, b, mode)));
}

num num_gcd(arena *memory, num a, num b)
{
    if (a != (int64_t)a || b != (int64_t)b)
        return big_apply(memory, BIG_GCD, a, b);
    uint64_t x = (uint64_t)(a < 0 ? -a : a), y = (uint64_t)(b < 0 ? -b : b);
    while (y) {
        uint64_t rest = x % y;
        x = y;
        y = rest;
    }
    return x;
}

num num_sqrt(arena *memory, num n)
{
    return big_apply(memory, BIG_ROOT, n, 2);
}

unsigned num_popcount(num n)
{
    gmp_view view;
    if (n >> 64 == 0)
        return (unsigned)__builtin_popcountll((uint64_t)n);
    return (unsigned)mpz_popcount(view_of(&view, n));
}

unsigned num_ctz(num n)
{
    gmp_view view;
    if (num_is_small(n) && (uint64_t)n)
        return (unsigned)__builtin_ctzll((uint64_t)n);
    return (unsigned)mpz_scan1(view_of(&view, n), 0);
}

num num_from_words(arena *memory, const int64_t *words, unsigned count)
{
    if (count == 1)
        return words[0];
    if (count == 2 && num_is_small(words[1] * WORD_BASE))
        return words[1] * WORD_BASE + (uint64_t)words[0];
    mpz_t value;
    mpz_init(value);
    mpz_import(value, count, -1, sizeof *words, 0, 0, words);
    num pattern = take_from_gmp(memory, value);
    if (words[count - 1] >= 0)
        return pattern;
    return num_sub(memory, pattern, num_shl(memory, 1, 64 * count));
}

void num_to_words(num n, int64_t *words, unsigned count)
{
    if (num_is_small(n)) {
        for (unsigned i = 0; i < count; i++, n >>= 64)
            words[i] = (int64_t)n;
        return;
    }
    gmp_view view;
    mpz_t pattern;
    mpz_init(pattern);
    mpz_fdiv_r_2exp(pattern, view_of(&view, n), (mp_bitcnt_t)64 * count);
    for (unsigned i = 0; i < count; i++)
        words[i] = (int64_t)mpz_getlimbn(pattern, i);
    mpz_clear(pattern);
}

num num_copy(arena *memory, num n)
{
    gmp_view view;
    return num_is_small(n) ? n : from_gmp(memory, view_of(&view, n));
}

void num_print(FILE *out, num n)
{
    gmp_view view;
    mpz_out_str(out, 10, view_of(&view, n));
}

void num_print_hex(FILE *out, num n)
{
    gmp_view view;
    mpz_out_str(out, 16, view_of(&view, n));
}
