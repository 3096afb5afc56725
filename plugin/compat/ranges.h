/* GCC's range objects, and the global ranges that it keeps, in each version. */
#ifndef RANGER_RANGES_H
#define RANGER_RANGES_H

#include "plugin/compat/statements.h"
#include "plugin/read/numbers.h"

#include "gimple-pretty-print.h"
#include "gimple-range.h"
#if BUILDING_GCC_MAJOR >= 13
#include "tree-dfa.h"
#endif
#if BUILDING_GCC_MAJOR >= 14
#include "cgraph.h"
#endif

/* Range objects */

inline range with_gcc_bits(range values, const wide_int_ref &ones, const wide_int_ref &unknown)
{
    if (unknown == -1)
        return values;
    arena *memory = type_arena(values->type);
    const num unknown_bits = wide_to_num(memory, unknown, UNSIGNED);
    const num set_bits = wide_to_num(memory, ones, UNSIGNED);
    return irange_with_bits(
        values, {num_and(memory, set_bits, num_not(memory, unknown_bits)), unknown_bits});
}

inline range from_gcc_intervals(const irange &values, const range_type *type)
{
    irange_builder builder;
    irange_begin(&builder, type);
    for (unsigned i = 0; i < values.num_pairs(); i++)
        irange_add(&builder, wide_to_num(type, values.lower_bound(i)),
                   wide_to_num(type, values.upper_bound(i)));
    return irange_finish(&builder);
}

template <typename Range> void set_gcc_intervals(Range &result, tree type, range values)
{
    const unsigned precision = values->type->precision;
    result.set_undefined();
    for (const interval *part = values->parts; part < values->parts + values->count; part++)
        result.union_(int_range<1>(type, num_to_wide(part->low, precision),
                                   num_to_wide(part->high, precision)));
}

#if BUILDING_GCC_MAJOR >= 13

#if BUILDING_GCC_MAJOR >= 15
typedef value_range any_gcc_range;
#else
typedef Value_Range any_gcc_range;
#endif

#if BUILDING_GCC_MAJOR >= 14
/* The header of the first two has a call_summary of its own. */
bool ipa_return_value_range(any_gcc_range &values, tree function);
void ipa_record_return_value_range(any_gcc_range values);
void warn_function_returns_nonnull(tree function);
#endif

/* Holds a range of any type that gcc_range_supports. */
struct gcc_range : any_gcc_range {
    explicit gcc_range(tree type) : any_gcc_range(type)
    {
    }
};

inline bool gcc_range_supports(tree type)
{
    return any_gcc_range::supports_type_p(type);
}

template <typename Range> range with_bits_of(const Range &known, range values)
{
#if BUILDING_GCC_MAJOR >= 14
    const irange_bitmask bits = known.get_bitmask();
    return with_gcc_bits(values, bits.value(), bits.mask());
#else
    return with_gcc_bits(values, wi::zero(values->type->precision), known.get_nonzero_bits());
#endif
}

inline range from_gcc_range(const vrange &values, const range_type *type)
{
    if (values.undefined_p())
        return type->empty;
    if (values.varying_p())
        return type->varying;
    if (type->kind == TYPE_FLOAT) {
        const frange &reals = as_a<frange>(values);
        if (reals.known_isnan())
            return only_nan(type);
        return reals_to_range(type, reals.lower_bound(), reals.upper_bound(), reals.maybe_isnan());
    }
#if BUILDING_GCC_MAJOR >= 15
    if (type->kind == TYPE_POINTER) {
        const prange &addresses = as_a<prange>(values);
        return with_bits_of(addresses,
                            irange_between(type, wide_to_num(type, addresses.lower_bound()),
                                           wide_to_num(type, addresses.upper_bound())));
    }
#endif
    return with_bits_of(as_a<irange>(values), from_gcc_intervals(as_a<irange>(values), type));
}

#else

struct gcc_range : int_range_max {
    explicit gcc_range(tree)
    {
    }
};

inline bool gcc_range_supports(tree type)
{
    return irange::supports_type_p(type);
}

inline range from_gcc_range(const irange &values, const range_type *type)
{
    return from_gcc_intervals(values, type);
}

#endif

/* Global ranges of names that are not pointers.  stored_range needs a name that has one, and what
   is given to store_integers lies within it. */

#if BUILDING_GCC_MAJOR >= 13

inline range stored_range(tree name, const range_type *type)
{
    gcc_range values(TREE_TYPE(name));
    gimple_range_global(values, name);
    return from_gcc_range(values, type);
}

inline bool bounds_lag_bits(tree, range)
{
    return false;
}

inline int_range_max to_gcc_integers(tree type, range values)
{
    const unsigned precision = values->type->precision;
    int_range_max all;
    set_gcc_intervals(all, type, values);
    if (!values->has_bits)
        return all;
    const wide_int ones = num_to_wide(values->bits.ones, precision);
    const wide_int unknown = num_to_wide(values->bits.unknown, precision);
#if BUILDING_GCC_MAJOR >= 14
    all.update_bitmask(irange_bitmask(ones, unknown));
#else
    all.set_nonzero_bits(ones | unknown);
#endif
    return all;
}

inline void store_integers(tree name, range values)
{
    set_range_info(name, to_gcc_integers(TREE_TYPE(name), values));
}

/* BOUND if TYPE has that value, and otherwise LIMIT. */
inline REAL_VALUE_TYPE exact_bound(tree type, double bound, double limit)
{
    const REAL_VALUE_TYPE real = double_to_real(bound);
    return exact_real_truncate(TYPE_MODE(type), &real) ? real : double_to_real(limit);
}

inline frange to_gcc_reals(tree type, range values)
{
    frange reals;
    reals.set(type, exact_bound(type, values->real.low, -__builtin_inf()),
              exact_bound(type, values->real.high, __builtin_inf()),
              nan_state(values->maybe_nan, values->maybe_nan));
    return reals;
}

inline void store_reals(tree name, range values)
{
    set_range_info(name, to_gcc_reals(TREE_TYPE(name), values));
}

/* Gives NAME a copy of its global range, which GCC's Ranger overwrites in place. */
inline void unshare_stored_range(tree name)
{
    gcc_range values(TREE_TYPE(name));
    gimple_range_global(values, name);
    SSA_NAME_RANGE_INFO(name) = nullptr;
    set_range_info(name, values);
}

#else

inline range stored_range(tree name, const range_type *type)
{
    /* The official query would allocate a tree for each bound. */
    range_info_def *stored = SSA_NAME_RANGE_INFO(name);
    range values = irange_between(type, wide_to_num(type, stored->get_min()),
                                  wide_to_num(type, stored->get_max()));
    if (SSA_NAME_ANTI_RANGE_P(name))
        values = irange_invert(values);
    return with_gcc_bits(values, wi::zero(type->precision), stored->get_nonzero_bits());
}

/* Whether STORED, which is NAME's stored_range, owes its upper bound to the known bits.  These
   versions keep bits and bounds apart, and IPA-VRP and the counting of loops read only bounds. */
inline bool bounds_lag_bits(tree name, range stored)
{
    return !SSA_NAME_ANTI_RANGE_P(name) &&
           num_lt(irange_high(stored),
                  wide_to_num(stored->type, SSA_NAME_RANGE_INFO(name)->get_max()));
}

/* There is room for the hull or for one gap, so this keeps the one that rules out more. */
inline void store_integers(tree name, range values)
{
    const range_type *type = values->type;
    arena *memory = type_arena(type);
    value_range_kind kind = VR_RANGE;
    interval bounds = {irange_low(values), irange_high(values)};
    num ruled_out = num_sub(memory, type->mask, num_sub(memory, bounds.high, bounds.low));
    for (unsigned i = 1; i < values->count; i++) {
        const num before = values->parts[i - 1].high;
        const num gap = num_sub(memory, num_sub(memory, values->parts[i].low, before), 1);
        if (num_lt(ruled_out, gap)) {
            kind = VR_ANTI_RANGE;
            bounds = {num_add(memory, before, 1), num_add(memory, before, gap)};
            ruled_out = gap;
        }
    }
    set_range_info(name, kind, num_to_wide(bounds.low, type->precision),
                   num_to_wide(bounds.high, type->precision));
    if (values->has_bits) {
        const num nonzero = num_or(memory, values->bits.ones, values->bits.unknown);
        set_nonzero_bits(name, get_nonzero_bits(name) & num_to_wide(nonzero, type->precision));
    }
}

/* These versions keep no ranges of floating point. */
inline void store_reals(tree, range)
{
}

/* In these versions a query writes no global range. */
inline void unshare_stored_range(tree)
{
}

#endif

/* What the remedies of host-bugs.h need.  NAME has a global range, and is no pointer. */

/* Whether BOUND, of the type of NAME, fits in *NUMBER, which then holds it. */
inline bool fits_host(tree name, const wide_int_ref &bound, HOST_WIDE_INT *number)
{
    const bool is_negative = wi::neg_p(bound);
    *number = bound.to_shwi();
    return wi::fits_shwi_p(bound) && !(is_negative && TYPE_UNSIGNED(TREE_TYPE(name)));
}

#if BUILDING_GCC_MAJOR >= 13

/* False unless NAME, an integer, has bounds that both fit. */
inline bool stored_hull(tree name, HOST_WIDE_INT *low, HOST_WIDE_INT *high)
{
    int_range<2> values;
    gimple_range_global(values, name);
    return !values.undefined_p() && fits_host(name, values.lower_bound(), low) &&
           fits_host(name, values.upper_bound(), high);
}

inline void overwrite_stored_hull(tree name, HOST_WIDE_INT low, HOST_WIDE_INT high)
{
    const unsigned precision = TYPE_PRECISION(TREE_TYPE(name));
    reset_flow_sensitive_info(name);
    set_range_info(
        name, int_range<1>(TREE_TYPE(name), wi::shwi(low, precision), wi::shwi(high, precision)));
}

inline void hash_gcc_range(const vrange &values, inchash::hash &state)
{
#if BUILDING_GCC_MAJOR >= 14
    inchash::add_vrange(values, state);
#else
    if (values.undefined_p())
        return;
    if (is_a<irange>(values)) {
        const irange &integers = as_a<irange>(values);
        for (unsigned i = 0; i < integers.num_pairs(); i++) {
            state.add_wide_int(integers.lower_bound(i));
            state.add_wide_int(integers.upper_bound(i));
        }
        state.add_wide_int(integers.get_nonzero_bits());
        return;
    }
    const frange &reals = as_a<frange>(values);
    state.add_int(reals.maybe_isnan());
    if (reals.known_isnan())
        return;
    state.add_int(real_hash(&reals.lower_bound()));
    state.add_int(real_hash(&reals.upper_bound()));
#endif
}

/* NAME need not belong to the current function. */
inline void hash_stored_range(tree name, function *owner, inchash::hash &state)
{
    gcc_range values(TREE_TYPE(name));
    gimple_range_global(values, name, owner);
    hash_gcc_range(values, state);
}

#else

inline bool stored_hull(tree name, HOST_WIDE_INT *low, HOST_WIDE_INT *high)
{
    range_info_def *stored = SSA_NAME_RANGE_INFO(name);
    return !SSA_NAME_ANTI_RANGE_P(name) && fits_host(name, stored->get_min(), low) &&
           fits_host(name, stored->get_max(), high);
}

inline void overwrite_stored_hull(tree name, HOST_WIDE_INT low, HOST_WIDE_INT high)
{
    const unsigned precision = TYPE_PRECISION(TREE_TYPE(name));
    set_range_info(name, VR_RANGE, wi::shwi(low, precision), wi::shwi(high, precision));
}

inline void hash_stored_range(tree name, function *, inchash::hash &state)
{
    range_info_def *stored = SSA_NAME_RANGE_INFO(name);
    state.add_int(SSA_NAME_ANTI_RANGE_P(name));
    state.add_wide_int(stored->get_min());
    state.add_wide_int(stored->get_max());
    state.add_wide_int(stored->get_nonzero_bits());
}

#endif

/* While this lives, each name in RANGES has that as its global range, for GCC's statement folder to
   read.  That is the one way to reach all its patterns in every version. */
class lent_ranges
{
  public:
    explicit lent_ranges(const local_ranges *ranges) : ranges(ranges)
    {
        for (unsigned i = 0; i < ranges->count; i++) {
            tree name = name_at(i);
            saved[i] = SSA_NAME_RANGE_INFO(name);
#if BUILDING_GCC_MAJOR < 13
            was_gap[i] = SSA_NAME_ANTI_RANGE_P(name);
#endif
            SSA_NAME_RANGE_INFO(name) = nullptr;
            store_integers(name, ranges->items[i].values);
        }
    }

    /* Backwards, as a name may be listed twice. */
    ~lent_ranges()
    {
        for (unsigned i = ranges->count; i-- > 0;) {
            SSA_NAME_RANGE_INFO(name_at(i)) = saved[i];
#if BUILDING_GCC_MAJOR < 13
            SSA_NAME_ANTI_RANGE_P(name_at(i)) = was_gap[i];
#endif
        }
    }

    lent_ranges(const lent_ranges &) = delete;

  private:
    tree name_at(unsigned index) const
    {
        return static_cast<tree>(ranges->items[index].name->value);
    }

    const local_ranges *const ranges;
    decltype(tree_ssa_name::info.range_info) saved[MAX_LOCAL_RANGES];
#if BUILDING_GCC_MAJOR < 13
    bool was_gap[MAX_LOCAL_RANGES];
#endif
};

/* Ranges that cross functions */

/* Adds nothing unless GCC has recorded what FUNCTION returns. */
inline void hash_result_range(tree function, inchash::hash &state)
{
#if BUILDING_GCC_MAJOR >= 14
    tree type = TREE_TYPE(TREE_TYPE(function));
    if (!gcc_range_supports(type))
        return;
    gcc_range values(type);
    if (ipa_return_value_range(values, function))
        hash_gcc_range(values, state);
#else
    (void)function, (void)state;
#endif
}

/* The values of an ARGUMENT for which the condition of an assumption can hold. */
inline range assumed_range(const gcall *call, unsigned argument, const range_type *type)
{
#if BUILDING_GCC_MAJOR >= 13
    tree condition = TREE_OPERAND(gimple_call_arg(call, 0), 0);
    function *body = DECL_STRUCT_FUNCTION(condition);
    tree parameter = chain_index(int(argument) - 1, DECL_ARGUMENTS(condition));
    tree name = body && body->gimple_df && parameter && is_gimple_reg(parameter)
                    ? ssa_default_def(body, parameter)
                    : NULL_TREE;
    if (name && types_compatible_p(TREE_TYPE(name), TREE_TYPE(gimple_call_arg(call, argument)))) {
        gcc_range values(TREE_TYPE(name));
        gimple_range_global(values, name, body);
        return from_gcc_range(values, type);
    }
#endif
    (void)call, (void)argument;
    return type->varying;
}

/* Whether store_result does anything. */
const bool keeps_result_ranges = BUILDING_GCC_MAJOR >= 14;

/* What store_result, or GCC itself, has recorded for the function that CALL calls. */
inline range stored_result(const gcall *call, const range_type *type)
{
#if BUILDING_GCC_MAJOR >= 14
    tree callee = gimple_call_fndecl(call);
    any_gcc_range values;
    if (callee &&
        useless_type_conversion_p(TREE_TYPE(gimple_call_lhs(call)), TREE_TYPE(TREE_TYPE(callee))) &&
        ipa_return_value_range(values, callee))
        return from_gcc_range(values, type);
#endif
    (void)call;
    return type->varying;
}

/* VALUES are those that the current function returns. */
inline void store_result(range values)
{
#if BUILDING_GCC_MAJOR >= 14
    tree type = TREE_TYPE(TREE_TYPE(current_function_decl));
    gcc_range result(type);
    if (POINTER_TYPE_P(type))
        result.set_nonzero(type);
    else if (SCALAR_FLOAT_TYPE_P(type))
        static_cast<any_gcc_range &>(result) = to_gcc_reals(type, values);
    else
        static_cast<any_gcc_range &>(result) = to_gcc_integers(type, values);
    ipa_record_return_value_range(result);
    if (POINTER_TYPE_P(type) &&
        cgraph_node::get(current_function_decl)->add_detected_attribute("returns_nonnull"))
        warn_function_returns_nonnull(current_function_decl);
#else
    (void)values;
#endif
}

#endif
