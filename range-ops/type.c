/* Interns types, each with the ranges that are unique for it. */
#include "range-ops/range.h"

#include <math.h>

static range new_interval(const range_type *type, num low, num high)
{
    struct range_record *r = range_allocate(type, 1);
    r->parts[0] = (interval){low, high};
    return r;
}

static range new_nonzero(const range_type *type)
{
    if (type->min == 0)
        return new_interval(type, 1, type->max);
    if (type->max == 0)
        return new_interval(type, type->min, -1);
    struct range_record *r = range_allocate(type, 2);
    r->parts[0] = (interval){type->min, -1};
    r->parts[1] = (interval){1, type->max};
    return r;
}

static range_type *new_type(range_pool *pool, type_kind kind, unsigned precision, bool is_signed)
{
    range_type *type = arena_alloc(&pool->memory, sizeof *type);
    type->pool = pool;
    type->kind = kind;
    type->precision = precision;
    type->is_signed = is_signed;
    type->format = (float_format){0};
    type->empty = range_allocate(type, 0);
    type->next = pool->types;
    return pool->types = type;
}

static const range_type *discrete_type(range_pool *pool, type_kind kind, unsigned precision,
                                       bool is_signed)
{
    for (const range_type *type = pool->types; type; type = type->next)
        if (type->precision == precision && type->is_signed == is_signed && type->kind == kind)
            return type;
    range_type *type = new_type(pool, kind, precision, is_signed);
    type->mask = num_ones(&pool->memory, precision);
    type->max = is_signed ? num_shr(&pool->memory, type->mask, 1) : type->mask;
    type->min = is_signed ? num_not(&pool->memory, type->max) : 0;
    type->varying = new_interval(type, type->min, type->max);
    type->zero = new_interval(type, 0, 0);
    type->nonzero = new_nonzero(type);
    return type;
}

const range_type *type_integer(range_pool *pool, unsigned precision, bool is_signed)
{
    return discrete_type(pool, TYPE_INTEGER, precision, is_signed);
}

const range_type *type_pointer(range_pool *pool, unsigned precision)
{
    return discrete_type(pool, TYPE_POINTER, precision, false);
}

static bool same_format(float_format a, float_format b)
{
    return a.digits == b.digits && a.min_exponent == b.min_exponent &&
           a.max_exponent == b.max_exponent && a.excess_precision == b.excess_precision &&
           a.dynamic_rounding == b.dynamic_rounding && a.may_flush == b.may_flush;
}

const range_type *type_float(range_pool *pool, float_format format)
{
    for (const range_type *type = pool->types; type; type = type->next)
        if (type->kind == TYPE_FLOAT && same_format(type->format, format))
            return type;
    range_type *type = new_type(pool, TYPE_FLOAT, (unsigned)format.digits, true);
    type->format = format;
    type->min = type->max = type->mask = 0;
    type->zero = type->nonzero = NULL;
    struct range_record *varying = range_allocate(type, 0);
    varying->count = 1;
    varying->maybe_nan = true;
    varying->real = (real_bounds){-INFINITY, INFINITY};
    type->varying = varying;
    return type;
}

const range_type *type_copy(range_pool *pool, const range_type *type)
{
    if (type->kind == TYPE_FLOAT)
        return type_float(pool, type->format);
    return discrete_type(pool, type->kind, type->precision, type->is_signed);
}
