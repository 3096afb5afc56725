#include "plugin/read/numbers.h"

num long_wide_to_num(arena *memory, const wide_int_ref &value, signop sign)
{
    /* A spare word keeps a large unsigned value from looking negative. */
    const unsigned count = value.get_precision() / HOST_BITS_PER_WIDE_INT + 1;
    const widest_int extended = widest_int::from(value, sign);
    auto_vec<int64_t, 4> words;
    for (unsigned i = 0; i < count; i++)
        words.safe_push(extended.elt(i));
    return num_from_words(memory, words.address(), count);
}

wide_int num_to_wide(num value, unsigned precision)
{
    if (precision <= HOST_BITS_PER_WIDE_INT && num_is_small(value))
        return wi::shwi(HOST_WIDE_INT(value), precision);
    const unsigned count = CEIL(precision, HOST_BITS_PER_WIDE_INT);
    auto_vec<int64_t, 4> words;
    words.safe_grow(count);
    num_to_words(value, words.address(), count);
    return wide_int::from_array(words.address(), count, precision);
}

namespace
{

/* GCC hands over a double's image as two 32-bit halves, in the target's word order. */
const unsigned half_bits = 32;

unsigned high_half()
{
    return FLOAT_WORDS_BIG_ENDIAN ? 0 : 1;
}

double round_to_double(const REAL_VALUE_TYPE &exact, bool upwards)
{
    REAL_VALUE_TYPE nearest;
    real_convert(&nearest, &ieee_double_format, &exact);
    long halves[2];
    real_to_target(halves, &nearest, &ieee_double_format);
    uint64_t image = uint64_t(halves[high_half()]) << half_bits | uint32_t(halves[1 - high_half()]);
    /* Bit images of one sign are ordered by magnitude, so the next double is one away. */
    if (upwards ? real_less(&nearest, &exact) : real_less(&exact, &nearest))
        image += upwards == real_isneg(&exact) ? -1 : 1;
    double result;
    memcpy(&result, &image, sizeof result);
    return result;
}

} // namespace

range reals_to_range(const range_type *type, const REAL_VALUE_TYPE &low,
                     const REAL_VALUE_TYPE &high, bool maybe_nan)
{
    return frange_between(type, round_to_double(low, false), round_to_double(high, true),
                          maybe_nan);
}

range real_to_range(const range_type *type, const REAL_VALUE_TYPE &value)
{
    return real_isnan(&value) ? only_nan(type)
                              : frange_flushed(reals_to_range(type, value, value, false));
}

range only_nan(const range_type *type)
{
    return frange_between(type, 1, 0, true);
}

REAL_VALUE_TYPE double_to_real(double value)
{
    uint64_t image;
    memcpy(&image, &value, sizeof image);
    long halves[2];
    halves[high_half()] = uint32_t(image >> half_bits);
    halves[1 - high_half()] = uint32_t(image);
    REAL_VALUE_TYPE result;
    real_from_target(&result, halves, &ieee_double_format);
    return result;
}
