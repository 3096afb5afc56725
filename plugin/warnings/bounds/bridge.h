/* The headers of ranger-bounds. */
#ifndef RANGER_PLUGIN_BOUNDS_BRIDGE_H
#define RANGER_PLUGIN_BOUNDS_BRIDGE_H

#include "plugin/compat/options.h"
#include "plugin/warnings/bridge.h"

extern "C" {
#include "passes/warnings/bounds/filter.h"
}

inline opt_code gcc_option_for(unsigned option)
{
    /* By bounds_option. */
    const opt_code codes[BOUNDS_OPTION_COUNT] = {
        array_bounds_option,       OPT_Wstringop_overflow_,
        OPT_Wstringop_overread,    OPT_Walloc_size_larger_than_,
        OPT_Wshift_count_overflow, OPT_Wshift_count_negative,
        OPT_Wdiv_by_zero,          OPT_Woverflow,
    };
    return codes[option];
}

/* A size or a position in bytes, if it is a constant far from overflow; otherwise SIZE_UNKNOWN. */
inline int64_t byte_count_of(const_tree bytes)
{
    const unsigned HOST_WIDE_INT limit = HOST_WIDE_INT_1U << 48;
    return bytes && tree_fits_uhwi_p(bytes) && tree_to_uhwi(bytes) < limit
               ? int64_t(tree_to_uhwi(bytes))
               : int64_t(SIZE_UNKNOWN);
}

inline int64_t size_of_type(const_tree type)
{
    return byte_count_of(TYPE_SIZE_UNIT(type));
}

/* Calls VISIT with each operand of STATEMENT that is a reference, or the address of one. */
template <typename Visitor> void for_each_reference(const gimple *statement, Visitor visit)
{
    if (!is_gimple_assign(statement) && !is_gimple_call(statement))
        return;
    for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        const bool is_address = operand && TREE_CODE(operand) == ADDR_EXPR;
        tree ref = is_address ? TREE_OPERAND(operand, 0) : operand;
        if (ref && REFERENCE_CLASS_P(ref))
            visit(ref, is_address);
    }
}

#endif
