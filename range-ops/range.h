/* Sets of values of one type: an irange for integers and pointers, an frange for floating point.

   A range is an immutable record in its type's pool, passed by pointer, so nothing is copied and a
   cache stores one word.  Empty and varying are unique for each type, and an operation that changes
   nothing returns its argument.  Every operation may return more values than the exact answer
   holds, never fewer; those that promise more say so. */
#ifndef RANGER_RANGE_H
#define RANGER_RANGE_H

#include "range-ops/num.h"

typedef const struct range_record *range;

/* Owns types and ranges.  A zeroed pool is ready for use; release its arena to end it. */
typedef struct range_pool {
    arena memory;
    struct range_type *types;
    const struct range_type *boolean;
} range_pool;

typedef enum { TYPE_INTEGER, TYPE_POINTER, TYPE_FLOAT } type_kind;

/* A binary floating format, with exponents as <float.h> counts them. */
typedef struct float_format {
    int digits, min_exponent, max_exponent;
    /* Values may be held more precisely than the format, as in x87 registers. */
    bool excess_precision;
    /* The program says that it changes the rounding mode, which makes the library's functions less
       exact.  Arithmetic allows for every mode in any case. */
    bool dynamic_rounding;
    /* The processor may flush subnormal results to zero, and read subnormal operands as zero. */
    bool may_flush;
} float_format;

/* Types are interned, so equal types of one pool are the same pointer.  A boolean or an enum is an
   integer of its precision, and a pointer is unsigned. */
typedef struct range_type {
    num min, max;
    /* 2^PRECISION - 1. */
    num mask;
    range_pool *pool;
    range empty, varying;
    /* Integers and pointers only. */
    range zero, nonzero;
    type_kind kind;
    unsigned precision;
    bool is_signed;
    float_format format;
    struct range_type *next;
} range_type;

typedef struct interval {
    num low, high;
} interval;

/* Patterns of PRECISION bits, never negative, except where bits.h extends them.  A bit in neither
   is known to be zero. */
typedef struct known_bits {
    num ones, unknown;
} known_bits;

/* Rounded outwards from the type's own format.  -0.0 lies below +0.0. */
typedef struct real_bounds {
    double low, high;
} real_bounds;

enum { MAX_INTERVALS = 16 };

struct range_record {
    const range_type *type;
    /* irange: the number of PARTS.  frange: 1 if it holds any number, otherwise 0. */
    unsigned count;
    /* irange: BITS is set, as it says more than the intervals do.  Read it with irange_bits. */
    bool has_bits;
    bool maybe_nan;
    union {
        known_bits bits;
        real_bounds real;
    };
    /* Ascending, not adjacent, and each bound agrees with the known bits. */
    interval parts[];
};

const range_type *type_integer(range_pool *pool, unsigned precision, bool is_signed);
const range_type *type_pointer(range_pool *pool, unsigned precision);
const range_type *type_float(range_pool *pool, float_format format);
/* The type of the same description in POOL. */
const range_type *type_copy(range_pool *pool, const range_type *type);

static inline const range_type *type_boolean(range_pool *pool)
{
    return pool->boolean ? pool->boolean : (pool->boolean = type_integer(pool, 1, false));
}

static inline arena *type_arena(const range_type *type)
{
    return &type->pool->memory;
}

/* A record with room for COUNT parts, for the code that makes ranges. */
static inline struct range_record *range_allocate(const range_type *type, unsigned count)
{
    struct range_record *r =
        (struct range_record *)arena_alloc(type_arena(type), sizeof *r + count * sizeof(interval));
    r->type = type;
    r->count = count;
    r->has_bits = r->maybe_nan = false;
    return r;
}

/* VALUE modulo 2^precision, as a value of TYPE. */
static inline num type_wrap(const range_type *type, num value)
{
    if (num_le(type->min, value) && num_le(value, type->max))
        return value;
    arena *memory = type_arena(type);
    num offset = num_and(memory, num_sub(memory, value, type->min), type->mask);
    return num_add(memory, offset, type->min);
}

static inline bool range_is_empty(range r)
{
    return r == r->type->empty;
}

static inline bool range_is_varying(range r)
{
    return r == r->type->varying;
}

/* Both arguments have the same type. */
range range_union(range a, range b);
/* A subset of A, even where the cap on intervals loses something of B. */
range range_intersect(range a, range b);
/* True only if every value of A is in B; exact for iranges.  Always true of X and
   range_union(X, Y). */
bool range_within(range a, range b);
/* A superset of both.  A bound of GROWN that has moved past OLD's goes on to the nearest of the
   THRESHOLDS (integers only, in any order), or else to the type's limit; bits that have changed
   are given up together, but for a common alignment.  A pointer stays non-null.  Repeating it
   without thresholds is stable within a few steps. */
range range_widen(range old, range grown, const num *thresholds, unsigned threshold_count);
/* The same set, owned by POOL. */
range range_copy(range_pool *pool, range r);
/* As in `[-INF, 0][2, 2][4, +INF]`; `[]` is empty. */
void range_print(FILE *out, range r);

#endif
