/* Integers and reals, between GCC's forms and the engine's. */
#ifndef RANGER_NUMBERS_H
#define RANGER_NUMBERS_H

#include "plugin/bridge.h"

num long_wide_to_num(arena *memory, const wide_int_ref &value, signop sign);

inline num wide_to_num(arena *memory, const wide_int_ref &value, signop sign)
{
    if (value.get_precision() > HOST_BITS_PER_WIDE_INT)
        return long_wide_to_num(memory, value, sign);
    return sign == SIGNED ? num(value.to_shwi()) : num(value.to_uhwi());
}

/* VALUE read with the sign of TYPE. */
inline num wide_to_num(const range_type *type, const wide_int_ref &value)
{
    return wide_to_num(type_arena(type), value, type->is_signed ? SIGNED : UNSIGNED);
}

inline num tree_to_num(arena *memory, const_tree constant)
{
    return wide_to_num(memory, wi::to_wide(constant), TYPE_SIGN(TREE_TYPE(constant)));
}

/* VALUE modulo 2^PRECISION. */
wide_int num_to_wide(num value, unsigned precision);

inline tree num_to_tree(tree type, num value)
{
    return wide_int_to_tree(type, num_to_wide(value, TYPE_PRECISION(type)));
}

/* The values from LOW to HIGH, rounded outwards to doubles. */
range reals_to_range(const range_type *type, const REAL_VALUE_TYPE &low,
                     const REAL_VALUE_TYPE &high, bool maybe_nan);
/* A constant, as the processor may read it. */
range real_to_range(const range_type *type, const REAL_VALUE_TYPE &value);
range only_nan(const range_type *type);
REAL_VALUE_TYPE double_to_real(double value);

#endif
